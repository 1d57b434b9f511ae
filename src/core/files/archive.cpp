#include "files/archive.hpp"

#include "base/fail.hpp"
#include "os/mapped_file.hpp"

#include <unzip.h>

#include <algorithm>
#include <ctime>
#include <system_error>

namespace corsac::files {

namespace {

constexpr std::uint64_t freeBytes = std::uint64_t{16} << 20;
constexpr std::string_view signature = "PK\3\4", emptySignature = "PK\5\6";
// Of a Unix file mode.
constexpr std::uint32_t typeBits = 0170000, linkType = 0120000;

}  // namespace

// minizip's reader, on memory. It has one position, so each use makes its own.
class Archive::Cursor {
public:
    explicit Cursor(std::string_view bytes) : bytes_(bytes) {
        zlib_filefunc64_def calls = {
            .zopen64_file = [](void* self, const void*, int) { return self; },
            .zread_file = [](void* self, void*, void* out, uLong size) { return of(self).copy(out, size); },
            .ztell64_file = [](void* self, void*) -> ZPOS64_T { return of(self).at_; },
            .zseek64_file = [](void* self, void*, ZPOS64_T by, int origin) { return of(self).seek(by, origin); },
            .zclose_file = [](void*, void*) { return 0; },
            .zerror_file = [](void*, void*) { return 1; },  // asked only after a short read
            .opaque = this};
        zip = unzOpen2_64("", &calls);
    }
    ~Cursor() { unzClose(zip); }
    Cursor(const Cursor&) = delete;
    Cursor& operator=(const Cursor&) = delete;

    bool open(const Entry& entry) const {
        const unz64_file_pos position = {entry.place, entry.number};
        return unzGoToFilePos64(zip, &position) == UNZ_OK && unzOpenCurrentFile(zip) == UNZ_OK;
    }

    unzFile zip = nullptr;

private:
    static Cursor& of(void* self) { return *static_cast<Cursor*>(self); }

    uLong copy(void* out, uLong size) {
        const std::size_t copied = bytes_.copy(static_cast<char*>(out), size, at_);
        at_ += copied;
        return static_cast<uLong>(copied);
    }

    long seek(std::uint64_t by, int origin) {
        const std::size_t from = origin == ZLIB_FILEFUNC_SEEK_SET   ? 0
                                 : origin == ZLIB_FILEFUNC_SEEK_CUR ? at_
                                                                    : bytes_.size();
        if (by > bytes_.size() - from) return -1;
        at_ = from + by;
        return 0;
    }

    std::string_view bytes_;
    std::size_t at_ = 0;
};

Archive::Archive(std::string_view bytes, std::string name, std::shared_ptr<const void> owner, Maker maker)
    : bytes_(bytes), name_(std::move(name)), owner_(std::move(owner)) {
    if (bytes.empty()) fail("{}: the file is empty; copy or download it again", name_);
    if (maker == Maker::Anyone && bytes.starts_with(emptySignature)) return;
    const bool isProgram = maker == Maker::Anyone && (bytes.starts_with("MZ") || bytes.starts_with("\177ELF"));
    if (!isProgram && !signature.starts_with(bytes.substr(0, signature.size())))
        fail("{}: it is not an archive; name {}", name_,
             maker == Maker::Corsac ? "a file that `corsac pack` made" : "a zip file");
    readIndex(maker);
}

Archive Archive::open(const std::string& path, Maker maker) try {
    const auto file = std::make_shared<const os::MappedFile>(path);
    return {file->bytes(), path, file, maker};
} catch (const std::system_error& error) {
    fail("{}: cannot open it ({}); check that it is there and can be read", path, error.code().message());
}

bool Archive::allows(std::string_view path) {
    if (path.size() > maxPathBytes || path.find_first_of({"\\\0", 2}) != std::string_view::npos) return false;
    for (std::size_t at = 0; at <= path.size();) {
        const std::string_view name = path.substr(at, path.find('/', at) - at);
        if (name.empty() || name == "." || name == "..") return false;
        at += name.size() + 1;
    }
    return true;
}

void Archive::readIndex(Maker maker) {
    const Cursor cursor(bytes_);
    unz_global_info64 all = {};
    if (unzGetGlobalInfo64(cursor.zip, &all) != UNZ_OK)
        fail("{}: it is cut short, or its end is damaged; copy or download it again", name_);
    if (all.number_entry > maxFiles)
        fail("{}: it holds {} files, over the limit of {}; pack fewer", name_, all.number_entry, maxFiles);

    const auto refuse = [&](const std::string& path, const char* cause) {
        fail("{}: {:?} {}; {}", name_, path.substr(0, 200), cause,
             maker == Maker::Corsac ? "make the archive with `corsac pack`" : "make a plain zip without it");
    };
    std::uint64_t room = freeBytes + maxExpansion * bytes_.size();
    for (std::uint64_t i = 0; i < all.number_entry; ++i) {
        unz_file_info64 info = {};
        unz64_file_pos position = {};
        char text[maxPathBytes + 1] = {};
        if ((i == 0 ? unzGoToFirstFile(cursor.zip) : unzGoToNextFile(cursor.zip)) != UNZ_OK ||
            unzGetCurrentFileInfo64(cursor.zip, &info, text, sizeof text, nullptr, 0, nullptr, 0) != UNZ_OK ||
            unzGetFilePos64(cursor.zip, &position) != UNZ_OK)
            refuseAsDamaged("its index cannot be read");

        std::string path(text, std::min<std::size_t>(info.size_filename, sizeof text));
        if (maker == Maker::Anyone) {
            std::ranges::replace(path, '\\', '/');
            if (path.starts_with("./")) path.erase(0, 2);
            if (path.empty() || path == "/") continue;
        }
        const bool isFolder = path.ends_with('/');
        if (isFolder) path.pop_back();
        if (info.size_filename > maxPathBytes) refuse(path, "is too long a path");
        if (!allows(path)) refuse(path, "is not a path inside the archive");
        if ((info.external_fa >> 16 & typeBits) == linkType)
            refuse(path, "is a link, which could lead out of the archive");
        if (isFolder && maker == Maker::Anyone) folders_.insert(path + "/");
        if (isFolder) continue;
        if ((info.flag & 1) != 0) refuse(path, "is encrypted");
        const bool compressed = info.compression_method != 0;
        if (compressed && info.compression_method != Z_DEFLATED) refuse(path, "is compressed in an unknown way");
        if (info.uncompressed_size > room) refuse(path, "makes it unpack to over 100 times its size, as a bomb does");
        room -= info.uncompressed_size;
        const Entry entry = {position.pos_in_zip_directory,
                             position.num_of_file,
                             info.uncompressed_size,
                             static_cast<std::uint32_t>(info.crc),
                             static_cast<std::uint32_t>(info.dosDate),
                             compressed};
        if (!entries_.emplace(path, entry).second) refuse(path, "is in it twice");
    }
}

bool Archive::hasFolder(const std::string& folder) const {
    const auto first = entries_.lower_bound(folder + "/");
    const auto recorded = folders_.lower_bound(folder + "/");
    return folder.empty() || (first != entries_.end() && first->first.starts_with(folder + "/")) ||
           (recorded != folders_.end() && recorded->starts_with(folder + "/"));
}

std::int64_t Archive::modified(const std::string& path) const {
    const auto bits = [time = entry(path).dosTime](int from, int count) {
        return static_cast<int>(time >> from & ((1U << count) - 1));
    };
    std::tm date = {.tm_sec = 2 * bits(0, 5),
                    .tm_min = bits(5, 6),
                    .tm_hour = bits(11, 5),
                    .tm_mday = bits(16, 5),
                    .tm_mon = bits(21, 4) - 1,
                    .tm_year = 80 + bits(25, 7),
                    .tm_isdst = -1};
    return std::mktime(&date);
}

std::vector<std::string> Archive::paths() const {
    std::vector<std::string> all;
    for (const auto& item : entries_) all.push_back(item.first);
    return all;
}

std::vector<std::string> Archive::namesIn(const std::string& folder) const {
    const std::string prefix = folder.empty() ? "" : folder + "/";
    std::set<std::string> names;
    const auto add = [&](const std::string& path) {
        names.insert(path.substr(prefix.size(), path.find('/', prefix.size()) - prefix.size()));
    };
    for (auto at = entries_.lower_bound(prefix); at != entries_.end() && at->first.starts_with(prefix); ++at)
        add(at->first);
    for (auto at = folders_.upper_bound(prefix); at != folders_.end() && at->starts_with(prefix); ++at) add(*at);
    return {names.begin(), names.end()};
}

std::string Archive::read(const std::string& path) const {
    const Entry& file = entry(path);
    if (file.size > maxFileBytes) fail("{}: {:?} is over the limit of 1 GiB; split it", name_, path);
    const Cursor cursor(bytes_);
    std::string bytes(file.size, '\0');
    const auto size = static_cast<int>(file.size);
    if (!cursor.open(file) || unzReadCurrentFile(cursor.zip, bytes.data(), size) != size ||
        unzCloseCurrentFile(cursor.zip) != UNZ_OK)
        refuseAsDamaged(fmt::format("{:?} is not as it was packed", path));
    return bytes;
}

Archive Archive::inner(const std::string& path) const {
    const Entry& file = entry(path);
    const std::string name = name_ + "/" + path;
    if (file.compressed) {
        if (file.size > freeBytes + 2 * bytes_.size())
            fail("{}: it is packed twice over, as a bomb is; unzip it, and run the game in it", name);
        const auto bytes = std::make_shared<const std::string>(read(path));
        return {*bytes, name, bytes};
    }
    const Cursor cursor(bytes_);
    const std::uint64_t start = cursor.open(file) ? unzGetCurrentFileZStreamPos64(cursor.zip) : UINT64_MAX;
    if (start > bytes_.size()) refuseAsDamaged(fmt::format("{:?} is not where its index says", path));
    return {bytes_.substr(start, file.size), name, owner_};
}

const Archive::Entry& Archive::entry(const std::string& path) const {
    const auto found = entries_.find(path);
    if (found == entries_.end()) fail("{}: it holds no {:?}; pack the game again", name_, path);
    return found->second;
}

void Archive::refuseAsDamaged(const std::string& cause) const {
    fail("{}: it is damaged: {}; copy or download it again", name_, cause);
}

}  // namespace corsac::files
