#include "files/packed.hpp"

#include "base/fail.hpp"
#include "files/descriptor.hpp"
#include "files/read.hpp"
#include "files/write.hpp"

#include <mutex>
#include <optional>

#include <sys/mman.h>

namespace corsac::files {

namespace fs = std::filesystem;

namespace {

const PackedFolder* mountedFolder = nullptr;

// The path as the archive spells it.
std::string nameOf(const std::string& path) {
    if (PackedFolder::leadsOut(path))
        fail("it is outside the game's folder, which is all that a packed game has; move it into the folder");
    return fs::path(path).lexically_normal();
}

bool isFile(const std::string& path) {
    std::error_code error;
    return fs::is_regular_file(path, error);
}

// A file that lives only in memory, and yet has a path.
class MemoryFile {
public:
    explicit MemoryFile(std::string_view bytes) : file_(memfd_create("corsac", MFD_CLOEXEC)) { file_.write(bytes); }
    std::string path() const { return fmt::format("/proc/self/fd/{}", file_.number()); }

private:
    Descriptor file_;
};

}  // namespace

std::string PackedFolder::writtenPath(const std::string& name) const {
    return written_.empty() ? "" : written_ + "/" + name;
}

bool PackedFolder::leadsOut(const std::string& path) {
    const fs::path normal = fs::path(path).lexically_normal();
    return normal.is_absolute() || (!normal.empty() && *normal.begin() == "..");
}

bool PackedFolder::has(const std::string& path) const {
    if (leadsOut(path)) return false;
    const std::string name = nameOf(path);
    return archive_.has(name) || isFile(writtenPath(name));
}

std::string PackedFolder::read(const std::string& path) const {
    const std::string name = nameOf(path), written = writtenPath(name);
    if (!isFile(written)) return archive_.read(name);
    std::optional<std::string> bytes = files::read(written);
    if (!bytes) fail("{}: {}", written, whyUnreadable(written));
    return std::move(*bytes);
}

void PackedFolder::reach(const std::string& path, Access access,
                         const std::function<void(const std::string&)>& use) const {
    const std::string name = nameOf(path), written = writtenPath(name);
    const bool onlyPacked = archive_.has(name) && !isFile(written);
    if (access == Access::Read && onlyPacked) return use(MemoryFile(archive_.read(name)).path());
    if (access == Access::Load && onlyPacked) {
        static std::mutex mutex;
        static std::map<std::string, MemoryFile> libraries;
        std::unique_lock lock(mutex);
        const std::string library = libraries.try_emplace(name, archive_.read(name)).first->second.path();
        lock.unlock();
        return use(library);
    }
    if (access == Access::Write || access == Access::Update) {
        if (written_.empty()) fail("there is no folder to write to; set HOME or XDG_DATA_HOME to an absolute path");
        // Making the folders on demand stands in for the empty ones, which an archive does not keep.
        fs::create_directories(fs::path(written).parent_path());
        if (access == Access::Update && onlyPacked) writeAtomically(written, archive_.read(name));
    }
    use(written);
}

// It is never destroyed, since a worker may be reading from it at exit.
void mount(PackedFolder folder) { mountedFolder = new PackedFolder(std::move(folder)); }

const PackedFolder* mounted() { return mountedFolder; }

}  // namespace corsac::files
