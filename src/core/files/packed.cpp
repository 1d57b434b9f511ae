#include "files/packed.hpp"

#include "base/fail.hpp"
#include "files/packed_updates.hpp"
#include "files/read.hpp"
#include "files/spelling.hpp"
#include "files/write.hpp"
#include "os/file.hpp"
#include "os/folders.hpp"
#include "os/memory_file.hpp"
#include "os/path.hpp"
#include "os/system.hpp"

#include <mutex>
#include <optional>

namespace corsac::files {

namespace {

const PackedFolder* mountedFolder = nullptr;

// The path as the archive spells it.
std::string nameOf(const std::string& path) {
    if (PackedFolder::leadsOut(path))
        fail("it is outside the game's folder, which is all that a packed game has; move it into the folder");
    return PackedFolder::normal(path);
}

// Loading a library twice must give the same one.
std::string pathOfLibrary(const Archive& archive, const std::string& name) {
    static std::mutex mutex;
    static std::map<std::string, os::MemoryFile> libraries;
    const std::scoped_lock lock(mutex);
    if (!libraries.contains(name)) libraries.try_emplace(name, name.substr(name.rfind('/') + 1), archive.read(name));
    return libraries.at(name).path();
}

}  // namespace

PackedFolder::PackedFolder(Archive archive, std::string written)
    : archive_(std::move(archive)), written_(std::move(written)) {
    if (!written_.empty()) adoptRelease(archive_, written_);
}

std::string PackedFolder::writtenPath(const std::string& name) const {
    return written_.empty() ? "" : written_ + "/" + name;
}

std::string PackedFolder::normal(const std::string& path) { return os::text(os::pathOf(path).lexically_normal()); }

bool PackedFolder::leadsOut(const std::string& path) {
    return os::isRooted(path) || (normal(path) + "/").starts_with("../");
}

bool PackedFolder::has(const std::string& path) const {
    // Windows would take it for "/", and the game would then break on Linux alone.
    if (leadsOut(path) || path.find('\\') != std::string::npos) return false;
    const std::string name = nameOf(path);
    return archive_.has(name) || os::isFile(writtenPath(name));
}

std::string PackedFolder::read(const std::string& path) const {
    const std::string name = nameOf(path), written = writtenPath(name);
    if (!os::isFile(written)) return archive_.read(name);
    std::optional<std::string> bytes = files::read(written);
    if (!bytes) fail("{}: {}", written, whyUnreadable(written));
    return std::move(*bytes);
}

void PackedFolder::reach(const std::string& path, Access access,
                         const std::function<void(const std::string&)>& use) const {
    std::string name = nameOf(path);
    // Code that opens files by itself gets as much leniency as the system gave it before the game was packed.
    if (os::current == os::System::Windows && !has(name)) name = realSpelling(name).value_or(name);
    const std::string written = writtenPath(name);
    const bool onlyPacked = archive_.has(name) && !os::isFile(written);
    if (access == Access::Read && onlyPacked) return use(os::MemoryFile("packed", archive_.read(name)).path());
    if (access == Access::Load && onlyPacked) return use(pathOfLibrary(archive_, name));
    if (access == Access::Write || access == Access::Update) {
        if (written_.empty())
            fail("there is no folder to write to; set {} to an absolute path", os::dataFolderVariables);
        recordRelease(archive_, written_);
        // Making the folders on demand stands in for the empty ones, which an archive does not keep.
        std::filesystem::create_directories(os::pathOf(written).parent_path());
        if (access == Access::Update && onlyPacked) writeAtomically(written, archive_.read(name));
    }
    use(written);
}

// It is never destroyed, since a worker may be reading from it at exit.
void mount(PackedFolder folder) { mountedFolder = new PackedFolder(std::move(folder)); }

const PackedFolder* mounted() { return mountedFolder; }

}  // namespace corsac::files
