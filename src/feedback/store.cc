#include "feedback/store.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sqlite3.h>
#include <unistd.h>

#include <fstream>

#include "seemly/error.h"

namespace seemly::feedback {
namespace {

constexpr int64_t kApplicationId = 0x536D6C79;  // "Smly"
constexpr int kPatienceMs = 5000;

// The rollback journal is kept over WAL: the store stays one file, and deleted text lingers in no log.
constexpr const char* kSettings = "PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON;";
constexpr const char* kTables = R"(
  CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    text TEXT NOT NULL);
  CREATE TABLE labels (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    score TEXT NOT NULL,
    value REAL NOT NULL CHECK (value BETWEEN 0 AND 1),
    PRIMARY KEY (entry, score)) WITHOUT ROWID;)";

}  // namespace

class Store::Statement {
 public:
  // The values must outlive it.
  template <typename... Values>
  Statement(const Store& store, const char* sql, const Values&... values) : store_(store) {
    if (sqlite3_prepare_v2(store.database_.get(), sql, -1, &statement_, nullptr) != SQLITE_OK) store.fail();
    [[maybe_unused]] int place = 0;
    (bind(++place, values), ...);
  }
  Statement(const Statement&) = delete;
  Statement& operator=(const Statement&) = delete;
  ~Statement() { sqlite3_finalize(statement_); }

  bool next_row() {
    const int status = sqlite3_step(statement_);
    if (status != SQLITE_ROW && status != SQLITE_DONE) store_.fail();
    return status == SQLITE_ROW;
  }

  int64_t only_number() { return next_row() ? whole(0) : 0; }
  int64_t whole(int column) const { return sqlite3_column_int64(statement_, column); }
  double real(int column) const { return sqlite3_column_double(statement_, column); }
  std::string text(int column) const {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return {bytes, bytes + sqlite3_column_bytes(statement_, column)};
  }

 private:
  void bind(int place, int64_t value) { sqlite3_bind_int64(statement_, place, value); }
  void bind(int place, float value) { sqlite3_bind_double(statement_, place, value); }
  void bind(int place, const std::string& value) {
    sqlite3_bind_text64(statement_, place, value.data(), value.size(), nullptr, SQLITE_UTF8);
  }

  const Store& store_;
  sqlite3_stmt* statement_ = nullptr;
};

Store::Store(const std::filesystem::path& path, IfMissing if_missing)
    : name_(path.string()), database_(nullptr, sqlite3_close) {
  // SQLite would make the file readable by all, and would take a name like ":memory:" for no file at all.
  if (if_missing == IfMissing::kCreate) close(open(path.c_str(), O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR));
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(std::filesystem::absolute(path).c_str(), &opened, SQLITE_OPEN_READWRITE, nullptr);
  database_.reset(opened);
  if (status != SQLITE_OK) fail();
  sqlite3_busy_timeout(opened, kPatienceMs);
  execute(kSettings);
  prepare_tables(if_missing);
}

void Store::prepare_tables(IfMissing if_missing) {
  if (if_missing == IfMissing::kCreate) {
    in_transaction([&] {
      if (Statement(*this, "SELECT count(*) FROM sqlite_schema").only_number() > 0) return;
      execute(kTables);
      execute(
          fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};", kApplicationId, kFormatVersion).c_str());
    });
  }
  if (Statement(*this, "PRAGMA application_id").only_number() != kApplicationId) {
    throw Error(fmt::format("{} is a database, but not of Seemly's feedback", name_));
  }
  if (Statement(*this, "PRAGMA user_version").only_number() > kFormatVersion) {
    throw Error(fmt::format("{} was written by a newer Seemly: upgrade Seemly", name_));
  }
}

bool Store::recognises(const std::filesystem::path& path) {
  std::error_code absent;
  char start[sizeof "SQLite format 3"] = {};
  return std::filesystem::is_regular_file(path, absent) &&
         std::ifstream(path, std::ios::binary).read(start, sizeof start) &&
         std::string_view(start, sizeof start - 1) == "SQLite format 3" && start[sizeof start - 1] == '\0';
}

int64_t Store::add(std::span<const Entry> entries) {
  int64_t id = 0;
  in_transaction([&] {
    for (const Entry& entry : entries) {
      Statement(*this, "INSERT INTO entries (text) VALUES (?)", entry.text).next_row();
      id = sqlite3_last_insert_rowid(database_.get());
      for (const auto& [score, value] : entry.labels) {
        Statement(*this, "INSERT INTO labels VALUES (?, ?, ?)", id, score, value).next_row();
      }
    }
  });
  return id;
}

// No lock is held while `take` runs, so a slow reader never keeps a server from storing.
void Store::each(int64_t after, const std::function<bool(const Entry&)>& take) const {
  for (;;) {
    Entry entry;
    {
      const std::scoped_lock lock(mutex_);
      Statement row(*this, "SELECT id, created, text FROM entries WHERE id > ? ORDER BY id LIMIT 1", after);
      if (!row.next_row()) return;
      entry = {row.text(2), {}, after = row.whole(0), row.text(1)};
      Statement labels(*this, "SELECT score, value FROM labels WHERE entry = ?", entry.id);
      while (labels.next_row()) entry.labels[labels.text(0)] = static_cast<float>(labels.real(1));
    }
    if (!take(entry)) return;
  }
}

size_t Store::remove(int64_t id) {
  const std::scoped_lock lock(mutex_);
  Statement(*this, "DELETE FROM entries WHERE id = ?", id).next_row();
  return sqlite3_changes(database_.get());
}

size_t Store::remove_all() {
  const std::scoped_lock lock(mutex_);
  execute("DELETE FROM entries");
  return sqlite3_changes(database_.get());
}

void Store::execute(const char* sql) const {
  if (sqlite3_exec(database_.get(), sql, nullptr, nullptr, nullptr) != SQLITE_OK) fail();
}

void Store::in_transaction(const std::function<void()>& changes) {
  const std::scoped_lock lock(mutex_);
  execute("BEGIN IMMEDIATE");
  try {
    changes();
    execute("COMMIT");
  } catch (...) {
    sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

void Store::fail() const {
  throw Error(fmt::format("the feedback file {}: {}", name_, sqlite3_errmsg(database_.get())));
}

}  // namespace seemly::feedback
