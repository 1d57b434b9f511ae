#include "files/write.hpp"

#include "base/fail.hpp"
#include "files/descriptor.hpp"

#include <cerrno>
#include <filesystem>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace corsac::files {

namespace fs = std::filesystem;

namespace {

// A new folder outlasts a power cut only once its parent is synced.
void makeFolder(const fs::path& folder) {
    if (fs::is_directory(folder)) return;
    makeFolder(folder.parent_path());
    fs::create_directory(folder);
    Descriptor(folder.parent_path(), O_DIRECTORY).sync();
}

void writeNew(const fs::path& path, std::string_view bytes) {
    const Descriptor file(path, O_WRONLY | O_CREAT | O_EXCL);
    file.write(bytes);
    file.sync();
}

void replace(const fs::path& path, std::string_view bytes) {
    makeFolder(path.parent_path());
    const Descriptor folder(path.parent_path(), O_DIRECTORY);
    // The lock lets every writer use one name for its draft, so killed writers leave at most one behind. A file system
    // with no locks is still written to.
    TEMP_FAILURE_RETRY(flock(folder.number(), LOCK_EX));
    const fs::path draft = path.parent_path() / ".corsac-draft";
    fs::remove(draft);
    try {
        writeNew(draft, bytes);
        fs::rename(draft, path);
    } catch (...) {
        unlink(draft.c_str());
        throw;
    }
    folder.sync();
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
    Descriptor(to, O_RDONLY).sync();
}

}  // namespace corsac::files
