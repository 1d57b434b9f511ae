#include "pack/zip_writer.hpp"

#include "files/archive.hpp"
#include "os/file.hpp"
#include "os/mapped_file.hpp"

#include <zip.h>

#include <cerrno>
#include <system_error>

namespace corsac::pack {

namespace {

constexpr uLong madeByUnix = 3 << 8 | 20, namesAreUtf8 = 1 << 11;
constexpr unsigned regularFile = 0100000;  // in a Unix file mode
constexpr int memoryLevel = 8;

void check(bool succeeded) {
    if (!succeeded) throw std::system_error(errno != 0 ? errno : EIO, std::generic_category());
}

const Bytef* dataOf(std::string_view bytes) { return reinterpret_cast<const Bytef*>(bytes.data()); }

std::string deflated(std::string_view bytes) {
    const auto length = static_cast<uLong>(bytes.size());
    uLongf size = compressBound(length);
    std::string stream(size, '\0');
    check(compress(reinterpret_cast<Bytef*>(stream.data()), &size, dataOf(bytes), length) == Z_OK);
    // A zip has neither zlib's header nor its checksum.
    stream.resize(size - 4);
    return stream.erase(0, 2);
}

}  // namespace

struct ZipWriter::Method {
    int method = 0;
    bool alreadyCompressed = false;
    int strategy = Z_DEFAULT_STRATEGY;
};

ZipWriter::ZipWriter(std::string file)
    : file_(std::move(file)),
      zip_(zipOpen64(file_.c_str(), APPEND_STATUS_CREATE), [](void* zip) { zipClose(zip, nullptr); }) {
    check(zip_ != nullptr);
}

void ZipWriter::begin(const std::string& path, bool executable, const Method& method) {
    const zip_fileinfo info = {.tmz_date = {.tm_mday = 1, .tm_year = 2000},
                               .external_fa = uLong{regularFile | (executable ? 0755U : 0644U)} << 16};
    check(zipOpenNewFileInZip4_64(zip_.get(), path.c_str(), &info, nullptr, 0, nullptr, 0, nullptr, method.method,
                                  Z_DEFAULT_COMPRESSION, method.alreadyCompressed, -MAX_WBITS, memoryLevel,
                                  method.strategy, nullptr, 0, madeByUnix, namesAreUtf8, /*zip64=*/0) == ZIP_OK);
}

void ZipWriter::write(std::string_view bytes) {
    check(zipWriteInFileInZip(zip_.get(), bytes.data(), static_cast<unsigned>(bytes.size())) == ZIP_OK);
}

void ZipWriter::add(const std::string& path, std::string_view bytes, bool executable) {
    const std::string small = deflated(bytes);
    const bool isWorthIt = small.size() < bytes.size() - bytes.size() / 20;
    // What shrinks this much would be taken for a bomb. Huffman codes alone shrink a file at most eight times.
    const bool isSuspect = bytes.size() > small.size() * files::Archive::maxExpansion;
    if (isWorthIt && !isSuspect) {
        begin(path, executable, {.method = Z_DEFLATED, .alreadyCompressed = true});
        write(small);
        check(zipCloseFileInZipRaw64(zip_.get(), bytes.size(), crc32_z(0, dataOf(bytes), bytes.size())) == ZIP_OK);
        return;
    }
    begin(path, executable, isSuspect ? Method{.method = Z_DEFLATED, .strategy = Z_HUFFMAN_ONLY} : Method{});
    write(bytes);
    check(zipCloseFileInZip(zip_.get()) == ZIP_OK);
}

void ZipWriter::addStored(const std::string& path, const std::string& file) {
    constexpr std::size_t blockBytes = 1 << 20;
    const os::MappedFile source(file);
    begin(path, false, {});
    for (std::size_t at = 0; at < source.bytes().size(); at += blockBytes) write(source.bytes().substr(at, blockBytes));
    check(zipCloseFileInZip(zip_.get()) == ZIP_OK);
}

void ZipWriter::finish() {
    check(zipClose(zip_.release(), nullptr) == ZIP_OK);
    os::syncFile(file_);
}

}  // namespace corsac::pack
