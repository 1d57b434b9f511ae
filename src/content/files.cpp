#include <corsac/files.hpp>

#include "base/outcome.hpp"
#include "base/settings.hpp"
#include "content/game_files.hpp"
#include "files/names.hpp"
#include "files/spelling.hpp"
#include "files/tree.hpp"
#include "files/witness.hpp"
#include "files/written.hpp"
#include "os/path.hpp"
#include "storage/game.hpp"

#include <corsac/error.hpp>

#include <algorithm>
#include <filesystem>
#include <mutex>

namespace corsac::files {

namespace confined {

// For the tape, which finds it by its argument.
auto fields(Info& info) { return std::tie(info.type, info.origin, info.size, info.modified); }

}  // namespace confined

namespace {

constexpr std::size_t maxMounts = 1024;
// A larger zip is mapped, and not read whole.
constexpr std::uint64_t mappedZipBytes = std::uint64_t{32} << 20;

void connectToSaves() {
    static std::once_flag once;
    std::call_once(once, [] { written::setSaves({storage::peekFolder, storage::claimFolder}); });
}

// Puts the call and the path in front of any error.
template <class Body>
auto withPath(std::string_view call, const std::string& path, Body body) {
    connectToSaves();
    try {
        return body();
    } catch (const Error& error) {
        fail("{}: {:?}: {}", call, path.substr(0, 200), error.message());
    }
}

std::string checkedName(const std::string& path) {
    std::string why;
    std::optional<std::string> name = confinedName(path, why);
    if (!name) fail("{}", why);
    return std::move(*name);
}

// As `passOrFail`, but a replay makes the change too, in its temporary folder, so that it reads what the recording
// read. It runs outside `pass`, where the recording would not hear of the files that it starts from.
template <class Change>
bool changed(Change change) {
    if (!tape::deck()) return change();
    const auto attempt = [&] { return tape::Outcome<bool>::of(change); };
    std::optional<tape::Outcome<bool>> made = tape::isReplay() ? std::nullopt : std::optional(attempt());
    tape::Outcome<bool> kept = tape::pass("files changed", [&] { return made ? *made : made.emplace(attempt()); });
    if (!made && !kept.error) attempt();
    return std::move(kept).take();
}

std::optional<Info> infoOn(const std::string& name, bool refusesLinks) {
    const auto look = [&]() -> std::optional<Info> {
        const std::optional<tree::Found> found = tree::find(name, Detail::All);
        if (found && found->entry.leadsOut && refusesLinks)
            fail("a link leads it out of its folder, or nowhere; put the file itself there");
        if (!found || found->entry.leadsOut) return std::nullopt;
        return Info{.type = found->entry.isFolder ? Type::Folder : Type::File,
                    .origin = found->level == tree::Level::Written ? Origin::Written
                              : found->level == tree::Level::Game  ? Origin::Game
                                                                   : Origin::Mounted,
                    .size = found->entry.size,
                    .modified = found->entry.modified};
    };
    return tape::passOrFail("files info", look, [](const std::optional<Info>& kept) {
        return !kept || (kept->type <= Type::Folder && kept->origin <= Origin::Written);
    });
}

std::optional<std::string> readIfThere(const std::string& path) {
    const std::string name = checkedName(path);
    // Unless a recording or live reload must hear of it, an ordinary file is looked for only once.
    if (!witness() && !settings().watch) {
        const std::optional<tree::Found> found = tree::find(name);
        if (!found) return std::nullopt;
        if (!found->entry.isFolder && !found->entry.leadsOut) return found->source->read(found->name);
    }
    const std::optional<Info> info = infoOn(name, true);
    if (!info) return std::nullopt;
    if (info->type == Type::Folder) fail("it is a folder; name a file, or use files.list");
    return readNamed(name);
}

void gather(const std::string& top, const std::string& folder, const ListOptions& options,
            std::vector<std::string>& names) {
    for (const auto& [name, entry] : tree::list(joined(top, folder))) {
        if (!options.hidden && (name.starts_with('.') || name == "__MACOSX")) continue;
        if (names.size() == Unpacker::maxItems) fail("it has over {} names; list a part of it", Unpacker::maxItems);
        std::string path = joined(folder, name);
        if (!options.recursive || !entry.isFolder)
            names.push_back(std::move(path));
        else if (!entry.isLink && path.size() < Archive::maxPathBytes)
            gather(top, path, options, names);
    }
}

std::shared_ptr<const Source> zipOf(const std::string& name, std::string bytes) {
    const auto owner = std::make_shared<const std::string>(std::move(bytes));
    return std::make_shared<ArchiveSource>(std::make_shared<Archive>(*owner, name, owner, Archive::Maker::Anyone));
}

std::shared_ptr<const Source> zipAt(const std::string& path, const std::string& onDisk) {
    std::error_code unknown;
    if (witness() || onDisk.empty() || std::filesystem::file_size(os::pathOf(onDisk), unknown) < mappedZipBytes)
        return zipOf(path, readNamed(path));
    return std::make_shared<ArchiveSource>(std::make_shared<Archive>(Archive::open(onDisk, Archive::Maker::Anyone)));
}

std::vector<tree::Layer> layersAt(const std::string& path) {
    constexpr const char* missing = "there is no such folder or zip; check its name and its letter case";
    if (os::isRooted(path)) {
        const bool isFolder = tape::passOrFail("files mount", [&] {
            std::error_code unknown;
            const std::filesystem::file_status status = std::filesystem::status(os::pathOf(path), unknown);
            if (!std::filesystem::exists(status)) fail("{}", missing);
            return std::filesystem::is_directory(status);
        });
        return {{.source = isFolder ? std::make_shared<FolderSource>(path) : zipAt(path, path)}};
    }
    const std::optional<Info> info = infoOn(path, true);
    if (!info || path.empty()) fail("{}", missing);
    if (info->type == Type::Folder) return tree::layersOf(path);
    const std::optional<tree::Found> zip = tree::find(path);
    return {{.source = zipAt(path, zip && zip->source ? zip->source->diskPath(zip->name) : "")}};
}

std::string mountName(const std::string& path) { return os::isRooted(path) ? path : checkedName(path); }

void mountLayers(const std::string& name, std::vector<tree::Layer> layers, const MountOptions& options) {
    const std::string at = checkedName(options.at), from = checkedName(options.from);
    if (tree::mounts().size() >= maxMounts) fail("there are {} mounts, which is the limit; unmount some", maxMounts);
    for (tree::Layer& layer : layers) {
        layer.at = at;
        layer.from = joined(layer.from, from);
        layer.level = options.under ? tree::Level::Under : tree::Level::Over;
    }
    const auto hasFolder = [](const tree::Layer& layer) {
        return layer.source->find(layer.from, Detail::Kind).value_or(Entry()).isFolder;
    };
    if (!from.empty() && !tape::passOrFail("files mount", [&] { return std::ranges::any_of(layers, hasFolder); }))
        fail("it has no folder {:?}; pass one of its own as from, or leave that out", from);
    tree::mount(name, layers);
}

}  // namespace

namespace confined {

std::optional<std::string> read(const std::string& path) {
    return withPath("files.read", path, [&] { return readIfThere(path); });
}

std::optional<Info> info(const std::string& path) {
    return withPath("files.info", path, [&] { return infoOn(checkedName(path), false); });
}

bool exists(const std::string& path) {
    return withPath("files.exists", path, [&] { return infoOn(checkedName(path), false).has_value(); });
}

std::vector<std::string> list(const std::string& folder, const ListOptions& options) {
    return withPath("files.list", folder, [&] {
        const std::string name = checkedName(folder);
        return tape::passOrFail("files list", [&] {
            const std::optional<tree::Found> found = tree::find(name);
            if (found && found->entry.leadsOut)
                fail("a link leads it out of its folder, or nowhere; put the folder itself there, or mount it");
            if (found && !found->entry.isFolder) fail("it is a file; name a folder");
            std::vector<std::string> names;
            gather(name, "", options, names);
            if (options.recursive) std::ranges::sort(names);
            return names;
        });
    });
}

void write(const std::string& path, std::string_view bytes) {
    withPath("files.write", path, [&] {
        const std::string name = checkedName(path);
        changed([&] {
            written::write(name, bytes, readUnseen(name));
            return true;
        });
    });
}

void append(const std::string& path, std::string_view bytes) {
    withPath("files.append", path, [&] {
        const std::string name = checkedName(path);
        if (changed([&] { return written::append(name, bytes); })) return;
        const std::optional<Info> earlier = infoOn(name, true);
        const std::string whole = (earlier && earlier->type == Type::File ? readNamed(name) : "").append(bytes);
        changed([&] {
            written::write(name, whole, readUnseen(name));
            return true;
        });
    });
}

void makeFolder(const std::string& path) {
    withPath("files.makeFolder", path, [&] {
        const std::string name = checkedName(path);
        changed([&] {
            written::makeFolder(name);
            return true;
        });
    });
}

void rename(const std::string& from, const std::string& to) {
    const std::string target = withPath("files.rename", to, [&] { return checkedName(to); });
    withPath("files.rename", from, [&] {
        const std::string name = checkedName(from);
        changed([&] {
            written::rename(name, target, readUnseen(target));
            return true;
        });
    });
}

bool remove(const std::string& path) {
    return withPath("files.remove", path, [&] {
        const std::string name = checkedName(path);
        return changed([&] { return written::remove(name); });
    });
}

std::string folder() {
    connectToSaves();
    try {
        return written::claim();
    } catch (const Error& error) {
        fail("files.folder: {}", error.message());
    }
}

void mount(const std::string& path, const MountOptions& options) {
    withPath("files.mount", path, [&] {
        const std::string name = mountName(path);
        mountLayers(name, layersAt(name), options);
    });
}

void mountBytes(const std::string& name, std::string bytes, const MountOptions& options) {
    withPath("files.mountBytes", name, [&] {
        if (mountName(name).empty()) fail("it names nothing; pass a name such as \"mod.zip\"");
        mountLayers(mountName(name), {{.source = zipOf(name, std::move(bytes))}}, options);
    });
}

bool unmount(const std::string& path) {
    return withPath("files.unmount", path, [&] { return tree::unmount(mountName(path)); });
}

std::vector<std::string> mounts() { return tree::mounts(); }

}  // namespace confined

}  // namespace corsac::files

namespace corsac::content {

void beginGameFiles() {
    files::connectToSaves();
    for (const std::string& name : files::tree::mounts()) files::tree::unmount(name);
}

std::string whyMissing(const std::string& path) {
    const std::string hint = files::spellingHint(path);
    return "there is no such file" + (hint.empty() ? "; check its name, which is relative to the game's folder" : hint);
}

std::string readRequired(const std::string& call, const std::string& path) {
    return files::withPath(call, path, [&] {
        std::optional<std::string> bytes = files::readIfThere(path);
        if (!bytes) fail("{}", whyMissing(path));
        return std::move(*bytes);
    });
}

}  // namespace corsac::content
