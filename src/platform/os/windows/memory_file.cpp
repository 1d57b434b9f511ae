// Each process has a folder under %TEMP%/corsac-files, and holds a file beside it that Windows deletes when the process
// ends, however it ends. A folder with no such file is left over.

#include "os/memory_file.hpp"

#include "os/path.hpp"
#include "os/windows/win32.hpp"

#include <cstdlib>
#include <mutex>
#include <random>
#include <vector>

namespace corsac::os {

namespace fs = std::filesystem;

namespace {

bool removeTree(const fs::path& folder) {
    std::error_code inUse;
    fs::remove_all(folder, inUse);
    return !inUse;
}

class Scratch {
public:
    // It is never destroyed, since a MemoryFile may be a static one.
    static Scratch& get() {
        static Scratch& instance = *new Scratch;
        return instance;
    }

    // A file keeps its name by having a folder to itself.
    fs::path newFolder() {
        const std::scoped_lock lock(mutex_);
        fs::path folder = folder_ / std::to_string(++count_);
        fs::create_directories(folder);
        return folder;
    }

    void discard(const fs::path& folder) {
        const std::scoped_lock lock(mutex_);
        // Only one of those that were still open is tried again, so that many open files do not take quadratic time.
        if (!stillOpen_.empty()) {
            next_ = (next_ + 1) % stillOpen_.size();
            if (removeTree(stillOpen_[next_]))
                stillOpen_.erase(stillOpen_.begin() + static_cast<std::ptrdiff_t>(next_));
        }
        if (!removeTree(folder)) stillOpen_.push_back(folder);
    }

private:
    Scratch() {
        const fs::path root = fs::temp_directory_path() / "corsac-files";
        fs::create_directories(root);
        const auto markOf = [](fs::path folder) { return folder += ".live"; };
        std::error_code error;
        for (const fs::directory_entry& entry : fs::directory_iterator(root, error))
            if (entry.is_directory(error) && !fs::exists(markOf(entry), error) && !error) removeTree(entry);

        folder_ = root / (std::to_string(GetCurrentProcessId()) + "-" + std::to_string(std::random_device()()));
        mark_ = openPath(markOf(folder_).native(), GENERIC_WRITE, shareAll, CREATE_NEW, FILE_FLAG_DELETE_ON_CLOSE);
        require(mark_ != nullptr);
        std::atexit([] { removeTree(get().folder_); });
    }

    std::mutex mutex_;
    fs::path folder_;
    Handle mark_;
    std::uint64_t count_ = 0;
    std::vector<fs::path> stillOpen_;
    std::size_t next_ = 0;
};

}  // namespace

MemoryFile::MemoryFile(const std::string& name, std::string_view bytes) {
    const fs::path path = Scratch::get().newFolder() / wide(name);
    // Windows keeps a temporary file's bytes in memory while it has room.
    const Handle file = openPath(path.native(), GENERIC_WRITE, shareAll, CREATE_NEW, FILE_ATTRIBUTE_TEMPORARY);
    require(file != nullptr);
    writeAll(file, bytes);
    path_ = text(path);
}

MemoryFile::~MemoryFile() { Scratch::get().discard(fs::path(wide(path_)).parent_path()); }

}  // namespace corsac::os
