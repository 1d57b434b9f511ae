#include "files/source.hpp"

#include "base/fail.hpp"
#include "files/names.hpp"
#include "files/read.hpp"
#include "os/file.hpp"
#include "os/path.hpp"
#include "os/status.hpp"
#include "os/system.hpp"

#include <filesystem>

namespace corsac::files {

namespace fs = std::filesystem;

std::string FolderSource::diskPath(const std::string& name) const { return joined(root_, name); }

std::optional<Entry> FolderSource::find(const std::string& name, Detail detail) const {
    // On Windows every path is resolved, which shows its links and how the disk spells it.
    constexpr bool isWindows = os::current == os::System::Windows;
    std::optional<os::Status> status = name.empty() ? os::statusOf(root_, true) : std::nullopt;
    bool isLink = false;
    for (std::size_t end = 0; end < name.size();) {
        end = rules_.linksMayLeave ? name.size() : std::min(name.find('/', end + 1), name.size());
        const std::string path = joined(root_, std::string_view(name).substr(0, end));
        status = os::statusOf(path, false);
        if (!status) return std::nullopt;
        isLink = status->type == os::FileType::Link;
        if (isLink) status = os::statusOf(path, true);
        if (rules_.linksMayLeave || !(isLink || isWindows)) continue;
        std::error_code error;
        const std::string step = name.substr(0, end), real = os::realPath(os::pathOf(path), error),
                          root = os::realPath(os::pathOf(root_), error);
        const std::optional<std::string_view> inside = within(root.substr(0, root.find_last_not_of('/') + 1), real);
        if (root.empty() || !inside) return Entry{.leadsOut = true};
        // A name in the wrong letter case is not found on Linux either.
        const bool isMiscased =
            isWindows && *inside != step && os::foldCase(std::string(*inside)) == os::foldCase(step);
        if (isMiscased && !rules_.caseMayDiffer) return std::nullopt;
        isLink |= *inside != step && !isMiscased;
    }
    if (!status || status->type == os::FileType::Other) return std::nullopt;
    const bool isFolder = status->type == os::FileType::Folder;
    if (detail == Detail::Kind) return Entry{.isFolder = isFolder, .isLink = isLink};
    return Entry{
        .isFolder = isFolder, .isLink = isLink, .size = isFolder ? 0 : status->size, .modified = status->modified};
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

std::optional<Entry> ArchiveSource::find(const std::string& name, Detail detail) const {
    if (archive_->has(name))
        return Entry{.size = archive_->size(name),
                     .modified = detail == Detail::Dated ? std::optional(archive_->modified(name)) : std::nullopt};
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
