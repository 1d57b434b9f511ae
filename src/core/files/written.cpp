#include "files/written.hpp"

#include "base/fail.hpp"
#include "base/tape.hpp"
#include "files/names.hpp"
#include "files/packed_updates.hpp"
#include "files/witness.hpp"
#include "files/write.hpp"
#include "os/file.hpp"
#include "os/path.hpp"

#include <corsac/data.hpp>
#include <corsac/error.hpp>

#include <filesystem>
#include <fstream>
#include <mutex>
#include <thread>

namespace corsac::files::written {

namespace fs = std::filesystem;

namespace {

constexpr const char* folderName = "data";

struct State {
    std::mutex mutex;
    Saves saves;
    std::thread::id owner;
    std::string root, claimed;

    bool isOwner() {
        const std::scoped_lock lock(mutex);
        return owner == std::this_thread::get_id();
    }
};

// It is never destroyed, since a worker may be reading at exit.
State& state() {
    static auto* const instance = new State;
    return *instance;
}

// Finding the saves reads files, which must not look here in their turn.
thread_local bool isAsking = false;

std::string ask(const std::function<std::string()>& saves) {
    isAsking = true;
    const std::unique_ptr<bool, void (*)(bool*)> done(&isAsking, [](bool* flag) { *flag = false; });
    const std::string folder = saves();
    return folder.empty() ? "" : joined(folder, folderName);
}

// Empty if there is none.
std::string root() {
    State& all = state();
    std::optional<std::string> found;
    if (all.isOwner() && !isAsking) {
        try {
            found = ask(all.saves.peek);
        } catch (const std::exception&) {  // a game that never writes must still load its assets
            found = "";
        }
    }
    const std::scoped_lock lock(all.mutex);
    if (found) all.root = std::move(*found);
    return all.root;
}

// Gives the path to use. A replay runs no workers, so what they write is to a recording a file that was found there.
std::string reach(const std::string& folder, const std::string& name, Access access) {
    std::string path = joined(folder, name);
    if (!witness() || (access != Access::Read && !state().isOwner())) return path;
    return witness()->reach(path, access, withinSaves(name));
}

// It holds the checksum of the game's own file that the written one hides.
std::string notePath(const std::string& folder, const std::string& name) {
    return fmt::format("{}/.corsac/{}", folder, data::hash(name, data::Hash::Md5));
}

std::string noteOn(const std::string& hidden) { return data::hash(hidden, data::Hash::Xxh3); }

void note(const std::string& folder, const std::string& name, const std::optional<std::string>& hidden) {
    const std::string path = notePath(folder, name);
    if (!hidden)
        fs::remove(os::pathOf(path));
    else if (os::readFile(path, 64) != noteOn(*hidden))
        writeAtomically(path, noteOn(*hidden));
}

bool setAsideIfOutdated(const std::string& folder, const std::string& name) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    const std::optional<std::string> noted = os::readFile(notePath(folder, name), 64);
    const std::optional<std::string> own = noted ? readUnseen(name) : std::nullopt;
    if (!own || noteOn(*own) == noted) return false;
    try {
        warn(fmt::format("the game has a new {}, which it reads from now on. The one that it wrote is kept as {}", name,
                         setAside(joined(folder, name))));
        note(folder, name, std::nullopt);
    } catch (const std::system_error&) {
        return false;
    }
    return true;
}

class WrittenSource final : public Source {
public:
    std::optional<Entry> find(const std::string& name, Detail detail) const override {
        const std::string folder = root();
        if (folder.empty()) return std::nullopt;
        if (const std::string path = tape::isReplay() ? reach(folder, name, Access::Read) : "";
            !path.empty() && !within(folder, path))
            return os::isFile(path) ? std::optional(Entry()) : std::nullopt;
        const std::optional<Entry> entry = FolderSource(folder).find(name, detail);
        return entry && !entry->isFolder && !entry->leadsOut && setAsideIfOutdated(folder, name) ? std::nullopt : entry;
    }

    std::string read(const std::string& name) const override { return readOrFail(reach(root(), name, Access::Read)); }
    void list(const std::string& folder, Listing& listing) const override {
        FolderSource(root()).list(folder, listing);
    }
    std::string diskPath(const std::string& name) const override { return joined(root(), name); }
};

void checkWritable(const std::string& folder, const std::string& name) {
    if (name.empty()) fail("it names nothing; pass a name such as \"scores.txt\"");
    if (os::foldCase("/" + name).find(os::foldCase("/.corsac")) != std::u32string::npos)
        fail("names that start with .corsac are Corsac's own; use another");
    if (const std::optional<Entry> entry = FolderSource(folder).find(name, Detail::All); entry && entry->leadsOut)
        fail("a link leads it out of {}; remove the link", folder);
    for (std::size_t end = 0; end < name.size();) {
        end = std::min(name.find('/', end + 1), name.size());
        if (os::findsOtherName(joined(folder, name.substr(0, end))))
            fail("it differs from a name that is there only in letter case; use that name, or another");
    }
}

template <class Change>
auto change(const std::string& folder, const std::string& name, Change body) {
    checkWritable(folder, name);
    try {
        return body();
    } catch (const std::system_error& error) {
        fail("cannot change {} ({}); check what is there, its permissions and the disk's free space",
             joined(folder, name), error.code().message());
    }
}

}  // namespace

void setSaves(Saves saves) {
    State& all = state();
    const std::scoped_lock lock(all.mutex);
    all.saves = std::move(saves);
    all.owner = std::this_thread::get_id();
}

std::shared_ptr<const Source> source() { return std::make_shared<WrittenSource>(); }

std::string withinSaves(const std::string& name) { return joined(folderName, name); }

std::string claim() {
    State& all = state();
    if (!all.isOwner()) {
        const std::scoped_lock lock(all.mutex);
        if (all.root.empty() || all.claimed != all.root)
            fail("the folder to write to is not made yet; call files.folder on the game's thread first");
        return all.root;
    }
    const std::string folder = ask(all.saves.claim);
    std::error_code error;
    fs::create_directories(os::pathOf(folder), error);
    if (error) fail("cannot make {} ({}); check the permissions and the disk's free space", folder, error.message());
    const std::scoped_lock lock(all.mutex);
    return all.root = all.claimed = folder;
}

void write(const std::string& name, std::string_view bytes, const std::optional<std::string>& hidden) {
    if (bytes.size() > Archive::maxFileBytes) fail("it is over the limit of 1 GiB; split it");
    const std::string folder = claim();
    change(folder, name, [&] {
        if (fs::is_directory(os::pathOf(joined(folder, name)))) fail("it is a folder; name a file");
        if (hidden && os::isFile(joined(folder, name))) setAsideIfOutdated(folder, name);
        note(folder, name, hidden);
        writeAtomically(reach(folder, name, Access::Write), bytes);
    });
}

bool append(const std::string& name, std::string_view bytes) {
    const std::string folder = claim();
    return change(folder, name, [&] {
        const std::optional<Entry> entry = WrittenSource().find(name, Detail::All);
        if (!entry || entry->isFolder) return false;
        if (entry->size + bytes.size() > Archive::maxFileBytes)
            fail("it would be over the limit of 1 GiB; start another");
        const fs::path path = os::pathOf(reach(folder, name, Access::Append));
        std::ofstream file(path, std::ios::binary | std::ios::app);
        if (file << bytes << std::flush) return true;
        const std::error_code cause(errno, std::generic_category());
        file.close();
        fs::resize_file(path, entry->size);
        throw std::system_error(cause);
    });
}

void makeFolder(const std::string& name) {
    const std::string folder = claim();
    change(folder, name, [&] { fs::create_directories(os::pathOf(joined(folder, name))); });
}

void rename(const std::string& from, const std::string& to, const std::optional<std::string>& hidden) {
    const std::string folder = claim();
    checkWritable(folder, from);
    change(folder, to, [&] {
        if (const std::optional<Entry> entry = WrittenSource().find(from, Detail::All); !entry || entry->isFolder)
            fail("the game has written no such file; name one that it has");
        if (from == to) return;
        reach(folder, from, Access::Read);
        const std::string source = reach(folder, from, Access::Remove), target = reach(folder, to, Access::Remove);
        fs::create_directories(os::pathOf(target).parent_path());
        os::rename(source, target);
        note(folder, to, hidden);
        note(folder, from, std::nullopt);
        os::syncFolder(os::text(os::pathOf(target).parent_path()));
    });
}

bool remove(const std::string& name) {
    const std::string folder = root();
    if (folder.empty()) return false;
    return change(folder, name, [&] {
        const fs::path path = os::pathOf(joined(folder, name));
        if (fs::is_directory(fs::symlink_status(path))) {
            if (!fs::is_empty(path)) fail("the folder is not empty; remove what it holds first");
            return fs::remove(path);
        }
        const bool wasThere =
            WrittenSource().find(name, Detail::All) && fs::remove(os::pathOf(reach(folder, name, Access::Remove)));
        note(folder, name, std::nullopt);
        return wasThere;
    });
}

}  // namespace corsac::files::written
