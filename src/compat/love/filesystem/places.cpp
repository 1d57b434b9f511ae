#include "love/filesystem/places.hpp"

#include "base/tape.hpp"
#include "files/names.hpp"
#include "files/packed.hpp"
#include "files/written.hpp"
#include "love/filesystem/reading.hpp"
#include "os/folders.hpp"
#include "os/path.hpp"
#include "os/process.hpp"
#include "os/status.hpp"
#include "os/system.hpp"
#include "storage/file.hpp"
#include "storage/game.hpp"

#include <corsac/error.hpp>

#include <algorithm>
#include <mutex>
#include <set>

namespace corsac::love::filesystem {

namespace {

namespace tree = files::tree;

struct Places {
    Settings settings;
    std::shared_ptr<const files::Source> source;
    std::optional<std::string> saveFolder;  // once there is an identity
    bool isFusedSet = false, isSaveFolderNew = false;
    std::set<std::string> allowed;
    std::map<std::string, std::string> mounts;  // their names in the tree, by the paths that the game gave
};

// It is never destroyed, since a thread may be reading at exit.
std::pair<std::mutex, Places>& guardedPlaces() {
    static auto* const instance = new std::pair<std::mutex, Places>;
    return *instance;
}

template <class Body>
auto withPlaces(Body body) {
    const std::scoped_lock lock(guardedPlaces().first);
    return body(guardedPlaces().second);
}

bool isFolderAt(const std::string& path) {
    return os::statusOf(path, true).value_or(os::Status()).type == os::FileType::Folder;
}

std::shared_ptr<const files::Source> zipSource(files::Archive archive) {
    return std::make_shared<files::ArchiveSource>(std::make_shared<const files::Archive>(std::move(archive)));
}

std::string appdataFolder() {
    // A test's saves go where Corsac's own do.
    if (storage::isTemporary()) return os::text(os::pathOf(storage::claimFolder()).parent_path()) + "/appdata";
    return os::userDataFolder();
}

std::string baseOf(const std::string& path) {
    const std::size_t slash = path.size() < 2 ? std::string::npos : path.rfind('/', path.size() - 2);
    return slash == std::string::npos ? "" : path.substr(0, std::max<std::size_t>(slash, 1));
}

void mountSaveFolder(const std::string& path, bool appends) {
    tree::mount(path,
                {{.source = std::make_shared<files::FolderSource>(path, folderRules),
                  .level = appends ? tree::Level::Under : tree::Level::Over}},
                appends);
}

template <class Open>
bool mountAs(const std::string& path, const std::string& name, const std::string& at, bool appends, Open open) {
    const std::optional<std::string> folder = nameOf(at);
    if (!folder || name.empty()) return false;
    if (mountPoint(name)) return true;
    try {
        const std::shared_ptr<const files::Source> source = open();
        if (!source) return false;
        const tree::Level level = appends ? tree::Level::Under : tree::Level::Over;
        tree::mount(name, {{.source = source, .at = *folder, .level = level}}, appends);
    } catch (const Error&) {
        return false;
    }
    withPlaces([&](Places& places) { places.mounts[path] = name; });
    return true;
}

std::shared_ptr<const files::Source> zipIn(std::string bytes, const std::string& name) {
    const auto owner = std::make_shared<const std::string>(std::move(bytes));
    return zipSource({*owner, name, owner, files::Archive::Maker::Anyone});
}

// A zip is never mapped, since the game may write over it, as an updater does.
bool mountFromDisk(const std::string& path, const std::string& real, const std::string& at, bool appends) {
    return mountAs(path, real, at, appends, [&]() -> std::shared_ptr<const files::Source> {
        if (tape::pass("love mount", [&] { return isFolderAt(real); }))
            return std::make_shared<files::FolderSource>(real, folderRules);
        std::optional<std::string> bytes = readVolatile(real);
        return bytes ? zipIn(std::move(*bytes), real) : nullptr;
    });
}

}  // namespace

void reset() {
    const Places old = withPlaces([](Places& places) { return std::exchange(places, {}); });
    if (old.source) tree::unmount(old.settings.source);
    if (old.saveFolder) tree::unmount(*old.saveFolder);
    for (const auto& mounted : old.mounts) tree::unmount(mounted.second);
}

std::optional<std::string> setSource(const std::string& path) try {
    if (!current().source.empty()) return "it has been set";
    std::shared_ptr<const files::Source> source;
    if (!files::mounted()) {
        // The author's own links are followed, as for Corsac's assets.
        constexpr files::FolderRules rules = {.linksMayLeave = true, .caseMayDiffer = true};
        source = isFolderAt(path) ? std::make_shared<files::FolderSource>(path, rules)
                                  : zipSource(files::Archive::open(path, files::Archive::Maker::Anyone));
        std::error_code unknown;
        const bool isHere = std::filesystem::equivalent(os::pathOf(path), ".", unknown);
        tree::mount(path, {{.source = source, .level = isHere ? tree::Level::Game : tree::Level::Over}}, true);
    }
    withPlaces([&](Places& places) { places.settings.source = path, places.source = source; });
    return std::nullopt;
} catch (const Error& error) {
    return error.message();
}

void setFused(bool isFused) {
    withPlaces([&](Places& places) {
        if (!std::exchange(places.isFusedSet, true)) places.settings.isFused = isFused;
    });
}

bool setIdentity(const std::string& identity, bool appends) {
    std::string slashed = identity;
    std::ranges::replace(slashed, '\\', '/');
    if (("/" + slashed + "/").find("/../") != std::string::npos) return false;
    const std::optional<std::string> name = nameOf(identity);
    const char* family = current().isFused ? "" : os::current == os::System::Windows ? "LOVE" : "love";
    const std::string path = tape::pass("love folder", [&] {
        std::string appdata = appdataFolder();
        while (appdata.ends_with('/')) appdata.pop_back();
        return appdata.empty() || name.value_or("").empty() ? "" : files::joined(files::joined(appdata, family), *name);
    });
    const std::optional<std::string> old = withPlaces([&](Places& places) {
        places.settings.identity = identity;
        places.isSaveFolderNew = !isFolderAt(path);
        return std::exchange(places.saveFolder, path);
    });
    if (old) tree::unmount(*old);
    if (!path.empty()) mountSaveFolder(path, appends);
    return true;
}

Settings current() {
    return withPlaces([](const Places& places) { return places.settings; });
}

void setRequirePaths(const std::string& requirePath, const std::string& cRequirePath) {
    withPlaces([&](Places& places) {
        places.settings.requirePath = requirePath;
        places.settings.cRequirePath = cRequirePath;
    });
}

void setFollowsLinks(bool followsLinks) {
    withPlaces([&](Places& places) { places.settings.followsLinks = followsLinks; });
}

std::string pathOf(Place place) {
    if (place == Place::Save) {
        const std::optional<std::string> named = withPlaces([](const Places& places) { return places.saveFolder; });
        return named ? *named : claimSaveFolder().path;
    }
    return tape::pass("love folder", [&]() -> std::string {
        std::error_code unknown;
        if (place == Place::Executable) return os::programPath();
        if (place == Place::User) return os::homeFolder() + "/";
        if (place == Place::Appdata) return appdataFolder();
        std::string folder = place == Place::Working ? "" : current().source;
        if (folder.empty()) folder = os::text(std::filesystem::current_path(unknown));
        return place == Place::SourceBase ? baseOf(folder) : folder;
    });
}

bool mount(const std::string& path, const std::string& at, bool appends) {
    if (withPlaces([&](const Places& places) { return places.allowed.contains(path); }) ||
        (current().isFused && path == pathOf(Place::SourceBase)))
        return mountFromDisk(path, path, at, appends);
    const std::string real = volatilePath(path);
    return !real.empty() && mountFromDisk(path, real, at, appends);
}

bool mountBytes(std::string_view bytes, const std::string& name, const std::string& at, bool appends) {
    return mountAs(name, name, at, appends, [&] { return zipIn(std::string(bytes), name); });
}

bool unmount(const std::string& path) {
    const auto mounted = withPlaces([&](Places& places) { return places.mounts.extract(path); });
    return mounted && tree::unmount(mounted.mapped());
}

bool allowMount(const std::string& path) {
    withPlaces([&](Places& places) { places.allowed.insert(path); });
    return tape::pass("love mount", [&] { return isFolderAt(path); });
}

bool mountAnywhere(const std::string& path, const std::string& at, bool appends) {
    return mountFromDisk(path, path, at, appends);
}

bool unmountAnywhere(const std::string& path) { return unmount(path) || tree::unmount(path); }

std::optional<std::string> mountPoint(const std::string& path) {
    const auto layers = tree::snapshot();
    for (const tree::Layer& layer : *layers)
        if (!path.empty() && layer.mount == path) return layer.at + "/";
    return std::nullopt;
}

std::optional<std::string> nameOf(std::string_view path) {
    path = path.substr(0, path.find('\0'));
    std::string name;
    for (std::size_t at = 0; at < path.size();) {
        const std::string_view step = path.substr(at, path.find('/', at) - at);
        at += step.size() + 1;
        if (step.empty() || (step == "." && at > path.size() && !name.empty())) continue;
        if (step == "." || step == ".." || std::ranges::any_of(step, [](char c) { return c == ':' || c == '\\'; }))
            return std::nullopt;
        if (os::current == os::System::Windows && !files::whyUnfitForWindows(step).empty()) return std::nullopt;
        name.append(name.empty() ? "" : "/").append(step);
    }
    return name;
}

bool View::shows(const tree::Layer& layer) const {
    return !layer.mount.empty() || (layer.level == tree::Level::Written ? !hasIdentity : !source);
}

bool View::isVolatile(const tree::Layer& layer) const {
    return layer.level != tree::Level::Game && layer.source != source &&
           !dynamic_cast<const files::ArchiveSource*>(layer.source.get());
}

View view() {
    return withPlaces([](const Places& places) {
        return View{tree::snapshot(), places.source, places.saveFolder.has_value(), places.settings.followsLinks};
    });
}

SaveFolder claimSaveFolder() {
    bool isNew = false;
    const std::optional<std::string> named = withPlaces([&](Places& places) {
        isNew = places.isSaveFolderNew;
        return places.saveFolder;
    });
    if (!named) {
        try {
            return {files::written::claim(), true};
        } catch (const Error&) {
            return {};
        }
    }
    if (named->empty()) return {};
    // LÖVE puts a save folder that it has to make in front of all else.
    if (tape::pass("love mount", [&] { return isNew; })) mountSaveFolder(*named, false);
    std::error_code error;  // the write that follows fails in its turn
    if (isNew && !tape::isReplay()) std::filesystem::create_directories(os::pathOf(*named), error);
    // Not before it is made, since another thread may be about to write.
    if (isNew && !error) withPlaces([](Places& places) { places.isSaveFolderNew = false; });
    return {*named};
}

}  // namespace corsac::love::filesystem
