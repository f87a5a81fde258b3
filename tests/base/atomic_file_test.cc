#include "base/atomic_file.h"

#include <gmock/gmock.h>

#include "support/error_of.h"
#include "support/scratch_folder.h"

namespace seemly {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(AtomicFile, KeepsTheOldFileUntilCommitted) {
  const test::ScratchFolder folder;
  AtomicFile file(folder.write("out", "old"));
  file.write("new");
  EXPECT_EQ(folder.read("out"), "old");
  file.commit();
  EXPECT_EQ(folder.read("out"), "new");
}

TEST(AtomicFile, LeavesNothingWhenAbandoned) {
  const test::ScratchFolder folder;
  AtomicFile(folder.path() / "out").write("half");
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST(AtomicFile, KeepsLinksAndPrivateModes) {
  const test::ScratchFolder folder;
  const fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder.write("target", "old"), owner_only);
  fs::create_symlink("target", folder.path() / "link");
  AtomicFile file(folder.path() / "link");
  file.write("new");
  file.commit();
  EXPECT_EQ(folder.read("target"), "new");
  EXPECT_EQ(fs::status(folder.path() / "target").permissions(), owner_only);
}

TEST(AtomicFile, NamesTheCauseOfAFailure) {
  EXPECT_THAT(test::error_of([] { AtomicFile("/dev/full").write("x"); }), HasSubstr("No space left"));
  EXPECT_THAT(test::error_of([] { const AtomicFile file("/no/such/folder/out"); }), HasSubstr("No such file"));
}

}  // namespace
}  // namespace seemly
