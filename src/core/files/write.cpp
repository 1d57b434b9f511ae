#include "files/write.hpp"

#include "base/fail.hpp"
#include "os/file.hpp"
#include "os/path.hpp"

#include <filesystem>
#include <system_error>

namespace corsac::files {

namespace fs = std::filesystem;

namespace {

// A new folder outlasts a power cut only once its parent is synced.
void makeFolder(const fs::path& folder) {
    if (fs::is_directory(folder)) return;
    // A drive that is missing is its own parent.
    if (folder.has_relative_path()) makeFolder(folder.parent_path());
    fs::create_directory(folder);
    os::syncFolder(os::text(folder.parent_path()));
}

void replace(const fs::path& path, std::string_view bytes) {
    makeFolder(path.parent_path());
    const std::string folder = os::text(path.parent_path()), draft = os::text(path.parent_path() / ".corsac-draft");
    // The lock lets every writer use one name for its draft, so killed writers leave at most one behind. A file system
    // with no locks is still written to.
    const os::FolderLock lock(folder);
    fs::remove(draft);
    try {
        os::writeNewFile(draft, bytes);
        os::rename(draft, os::text(path));
    } catch (...) {
        std::error_code missing;
        fs::remove(draft, missing);
        throw;
    }
    os::syncFolder(folder);
}

}  // namespace

void writeAtomically(const std::string& path, std::string_view bytes) {
    try {
        replace(fs::absolute(path), bytes);
    } catch (const std::system_error& error) {
        fail("cannot write {} ({}); check the disk's free space and the folder's permissions", path,
             error.code().message());
    }
}

void copyDurably(const std::string& from, const std::string& to) {
    fs::copy_file(from, to);
    os::syncFile(to);
}

}  // namespace corsac::files
