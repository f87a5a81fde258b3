#include "records/compression.h"

#include <fmt/core.h>
#include <isa-l/igzip_lib.h>
#include <zstd.h>

#include <algorithm>
#include <vector>

#include "seemly/error.h"

namespace seemly::records {
namespace {

using namespace std::string_view_literals;

constexpr size_t kChunkSize = 64 << 10;

// Feeds a decompression library, over any number of streams joined end to end.
class Decompressor : public Source {
 public:
  Decompressor(std::unique_ptr<Source> packed, std::string_view name) : packed_(std::move(packed)), name_(name) {}

 protected:
  [[noreturn]] void damaged(std::string_view cause) const {
    throw Error(fmt::format("its {} data is damaged ({}); fetch or make the file again", name_, cause));
  }

  std::string_view input_;
  bool inside_stream_ = false;

 private:
  // Consumes some of `input_`, updates `inside_stream_` and gives the count of bytes made.
  virtual size_t step(char* into, size_t room) = 0;

  size_t produce(char* into, size_t room) final {
    while (true) {
      if (input_.empty() && !output_waiting_) {
        input_ = {chunk_.data(), packed_->read(chunk_.data(), chunk_.size())};
        if (input_.empty() && inside_stream_) damaged("it is truncated");
        if (input_.empty()) return 0;
      }
      const size_t made = step(into, room);
      output_waiting_ = made == room && inside_stream_;
      if (made > 0) return made;
    }
  }

  bool can_produce(int milliseconds) final {
    return !input_.empty() || output_waiting_ || packed_->ready(milliseconds);
  }

  std::unique_ptr<Source> packed_;
  std::string_view name_;
  std::vector<char> chunk_ = std::vector<char>(kChunkSize);
  bool output_waiting_ = false;
};

// ISA-L takes its input through pointers to non-const, but only reads it.
uint8_t* as_bytes(const char* bytes) { return reinterpret_cast<uint8_t*>(const_cast<char*>(bytes)); }

class GzipSource final : public Decompressor {
 public:
  explicit GzipSource(std::unique_ptr<Source> packed) : Decompressor(std::move(packed), "gzip") {}

 private:
  size_t step(char* into, size_t room) override {
    if (!inside_stream_) {
      input_.remove_prefix(std::min(input_.find_first_not_of('\0'), input_.size()));  // Padding, as gzip allows.
      if (input_.empty()) return 0;
      isal_inflate_init(&state_);
      isal_gzip_header_init(&header_);
      inside_header_ = inside_stream_ = true;
      state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
    }
    state_.next_in = as_bytes(input_.data());
    state_.avail_in = input_.size();
    state_.next_out = as_bytes(into);
    state_.avail_out = room;
    // isal_inflate can read the header too, but forgets its place when a read ends inside one.
    const int status = inside_header_ ? isal_read_gzip_header(&state_, &header_) : isal_inflate(&state_);
    if (status < 0) damaged(status == ISAL_INCORRECT_CHECKSUM ? "wrong checksum" : "invalid bytes");
    if (status == ISAL_DECOMP_OK) inside_header_ = false;
    input_.remove_prefix(input_.size() - state_.avail_in);
    inside_stream_ = state_.block_state != ISAL_BLOCK_FINISH;
    return room - state_.avail_out;
  }

  inflate_state state_{};
  isal_gzip_header header_{};
  bool inside_header_ = false;
};

class ZstdSource final : public Decompressor {
 public:
  explicit ZstdSource(std::unique_ptr<Source> packed) : Decompressor(std::move(packed), "zstd") {
    // Well-known dumps are made with --long=31. Only a file that asks for a large window is given one.
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
  }

 private:
  size_t step(char* into, size_t room) override {
    ZSTD_inBuffer in{input_.data(), input_.size(), 0};
    ZSTD_outBuffer out{into, room, 0};
    const size_t status = ZSTD_decompressStream(context_.get(), &out, &in);
    if (ZSTD_isError(status) != 0) damaged(ZSTD_getErrorName(status));
    input_.remove_prefix(in.pos);
    inside_stream_ = status != 0;
    return out.pos;
  }

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

class GzipCompressor final : public Compressor {
 public:
  GzipCompressor() {
    isal_deflate_init(&stream_);
    stream_.gzip_flag = IGZIP_GZIP;
    stream_.level = 2;
    stream_.level_buf = workspace_.data();
    stream_.level_buf_size = workspace_.size();
  }

  void compress(std::string_view bytes, bool last, std::string& out) override {
    stream_.next_in = as_bytes(bytes.data());
    stream_.avail_in = bytes.size();
    stream_.end_of_stream = last ? 1 : 0;
    while (last ? stream_.internal_state.state != ZSTATE_END : stream_.avail_in > 0) {
      stream_.next_out = as_bytes(chunk_.data());
      stream_.avail_out = chunk_.size();
      if (isal_deflate(&stream_) != COMP_OK) throw Error("gzip compression failed");
      out.append(chunk_.data(), chunk_.size() - stream_.avail_out);
    }
  }

 private:
  isal_zstream stream_{};
  std::vector<uint8_t> workspace_ = std::vector<uint8_t>(ISAL_DEF_LVL2_DEFAULT);
  std::vector<char> chunk_ = std::vector<char>(kChunkSize);
};

class ZstdCompressor final : public Compressor {
 public:
  ZstdCompressor() {
    // The default level took a third of a run, for files of text that are a twentieth smaller.
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, 2);
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
  }

  void compress(std::string_view bytes, bool last, std::string& out) override {
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
    size_t unflushed = 0;
    do {
      ZSTD_outBuffer made{chunk_.data(), chunk_.size(), 0};
      unflushed = ZSTD_compressStream2(context_.get(), &made, &in, last ? ZSTD_e_end : ZSTD_e_continue);
      if (ZSTD_isError(unflushed) != 0) throw Error(fmt::format("zstd failed: {}", ZSTD_getErrorName(unflushed)));
      out.append(chunk_.data(), made.pos);
    } while (last ? unflushed > 0 : in.pos < in.size);
  }

 private:
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
  std::vector<char> chunk_ = std::vector<char>(ZSTD_CStreamOutSize());
};

void refuse_other_containers(std::string_view start) {
  if (start.starts_with("PK\3\4") || start.starts_with("\xD0\xCF\x11\xE0")) {
    throw Error("it is a workbook (xlsx, xls, ods) or a zip archive; save the sheet as CSV, or unzip the archive");
  }
  if (start.starts_with("PAR1\x15") || start.starts_with("ARROW1\0"sv)) {
    throw Error("it is a Parquet or Arrow file; read it in Python and use the Python package, or save it as CSV");
  }
  if (start.starts_with("\3757zXZ\0"sv) || (start.starts_with("BZh") && start.find("1AY&SY") == 4)) {
    throw Error("it is compressed with xz or bzip2, not gzip or zstd; pipe it in from xzcat or bzcat, with --format");
  }
  if (start.size() > 262 && start.substr(257).starts_with("ustar") && start[99] == '\0') {
    throw Error("it is a tar archive; unpack it and give the folder");
  }
}

}  // namespace

std::unique_ptr<Source> unpack(std::unique_ptr<Source> source) {
  constexpr size_t kMagicSize = 10;
  const std::string_view start = source->peek(kMagicSize);
  // pzstd begins its files with a skippable frame.
  if (start.starts_with("\x28\xB5\x2F\xFD") || start.starts_with("\x50\x2A\x4D\x18")) {
    source = std::make_unique<ZstdSource>(std::move(source));
  } else if (start.starts_with("\x1F\x8B")) {
    source = std::make_unique<GzipSource>(std::move(source));
  }
  refuse_other_containers(source->peek(kMagicSize));
  return source;
}

std::unique_ptr<Compressor> make_compressor(Compression compression) {
  if (compression == Compression::kGzip) return std::make_unique<GzipCompressor>();
  if (compression == Compression::kZstd) return std::make_unique<ZstdCompressor>();
  return nullptr;
}

}  // namespace seemly::records
