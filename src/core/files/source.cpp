#include "files/source.hpp"

#include "base/fail.hpp"
#include "files/names.hpp"
#include "files/read.hpp"
#include "os/file.hpp"
#include "os/path.hpp"
#include "os/system.hpp"

#include <chrono>
#include <filesystem>

namespace corsac::files {

namespace fs = std::filesystem;

std::string FolderSource::diskPath(const std::string& name) const { return joined(root_, name); }

std::optional<Entry> FolderSource::find(const std::string& name, Detail detail) const {
    // The C++ library cannot see Windows's links, so there every path is resolved.
    constexpr bool isWindows = os::current == os::System::Windows;
    std::error_code error;
    fs::file_status status = fs::file_status(fs::file_type::directory);
    bool isLink = false;
    for (std::size_t end = 0; end < name.size();) {
        end = std::min(name.find('/', end + 1), name.size());
        const std::string step = name.substr(0, end), path = diskPath(step);
        status = fs::symlink_status(os::pathOf(path), error);
        if (!fs::exists(status)) return std::nullopt;
        isLink = fs::is_symlink(status);
        if (!isLink && !(isWindows && (fs::is_directory(status) || end == name.size()))) continue;
        const std::string real = os::realPath(os::pathOf(path), error), root = os::realPath(os::pathOf(root_), error);
        const std::optional<std::string_view> inside = within(root.substr(0, root.find_last_not_of('/') + 1), real);
        if (root.empty() || !inside) return Entry{.leadsOut = true};
        // A name in the wrong letter case is not found on Linux either.
        if (isWindows && *inside != step && os::foldCase(std::string(*inside)) == os::foldCase(step))
            return std::nullopt;
        isLink |= *inside != step;
        status = fs::status(os::pathOf(path), error);
    }
    if (!fs::is_directory(status) && !fs::is_regular_file(status)) return std::nullopt;
    if (detail == Detail::Kind && !name.empty()) return Entry{.isFolder = fs::is_directory(status), .isLink = isLink};
    const fs::path path = os::pathOf(diskPath(name));
    const fs::file_time_type time = fs::last_write_time(path, error);
    if (error) return std::nullopt;
    const auto modified = std::chrono::floor<std::chrono::seconds>(std::chrono::file_clock::to_sys(time));
    return Entry{.isFolder = fs::is_directory(status),
                 .isLink = isLink,
                 .size = fs::is_directory(status) ? 0 : fs::file_size(path, error),
                 .modified = modified.time_since_epoch().count()};
}

std::string FolderSource::read(const std::string& name) const { return readOrFail(diskPath(name)); }

void FolderSource::list(const std::string& folder, Listing& listing) const {
    std::error_code error, unknown;
    for (fs::directory_iterator at(os::pathOf(diskPath(folder)), error), end; at != end; at.increment(error)) {
        std::string name = os::text(at->path().filename());
        const bool isFolder = at->is_directory(unknown);
        if (at->is_symlink(unknown) || os::current == os::System::Windows) {
            if (const std::optional<Entry> entry = FolderSource::find(joined(folder, name), Detail::Kind))
                listing.emplace(std::move(name), *entry);
        } else if (isFolder || at->is_regular_file(unknown)) {
            listing.emplace(std::move(name), Entry{.isFolder = isFolder});
        }
    }
    if (error && error != std::errc::no_such_file_or_directory)
        fail("cannot read {} ({}); check its permissions", diskPath(folder), error.message());
}

std::optional<Entry> ArchiveSource::find(const std::string& name, Detail /*detail*/) const {
    if (archive_->has(name)) return Entry{.size = archive_->size(name)};
    return archive_->hasFolder(name) ? std::optional(Entry{.isFolder = true}) : std::nullopt;
}

void ArchiveSource::list(const std::string& folder, Listing& listing) const {
    for (const std::string& name : archive_->namesIn(folder))
        listing.emplace(name, Entry{.isFolder = !archive_->has(joined(folder, name))});
}

std::string readOrFail(const std::string& path) {
    std::optional<std::string> bytes = os::readFile(path, Archive::maxFileBytes);
    if (!bytes) fail("{}: {}", path, whyUnreadable(path));
    return std::move(*bytes);
}

}  // namespace corsac::files
