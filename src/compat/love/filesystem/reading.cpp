#include "love/filesystem/reading.hpp"

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "base/tape.hpp"
#include "files/names.hpp"
#include "files/reload.hpp"
#include "files/witness.hpp"
#include "love/filesystem/places.hpp"
#include "os/file.hpp"

#include <corsac/error.hpp>

#include <algorithm>

namespace corsac::love::filesystem {

// For the tape, which finds it by its argument.
auto fields(Info& info) { return std::tie(info.type, info.size, info.modified); }

namespace {

// A larger file is only checked, so that the recording stays small enough to send.
constexpr std::size_t maxTapedBytes = std::size_t{16} << 20;

struct Hit {
    const files::tree::Layer* layer = nullptr;
    files::tree::Found found;
};

bool isReachedByLink(const files::tree::Layer& layer, const std::string& name) {
    for (std::size_t end = 0; end < name.size();) {
        end = std::min(name.find('/', end + 1), name.size());
        const std::optional<files::tree::Found> step = files::tree::findIn(layer, name.substr(0, end));
        if (step && step->entry.isLink) return true;
    }
    return false;
}

Hit findNamed(const View& view, const std::optional<std::string>& name, files::Detail detail = files::Detail::Kind,
              bool skipsVolatile = false) {
    if (!name) return {};
    for (const files::tree::Layer& layer : *view.layers) {
        if (!view.shows(layer) || (skipsVolatile && view.isVolatile(layer))) continue;
        std::optional<files::tree::Found> found = files::tree::findIn(layer, *name, detail);
        if (found && !found->entry.leadsOut && (view.followsLinks || !isReachedByLink(layer, *name)))
            return {&layer, std::move(*found)};
    }
    return {};
}

std::string volatilePathOf(const View& view, const Hit& hit) {
    return hit.found.source && view.isVolatile(*hit.layer) ? hit.found.source->diskPath(hit.found.name) : "";
}

// The game's own file, as the replay's ledger and live reload must hear of it.
std::string readOwn(const Hit& hit, const std::string& name) {
    const files::Source& source = *hit.found.source;
    if (settings().watch) files::watchAs(source.diskPath(hit.found.name), name);
    files::Witness* const witness = files::witness();
    if (!witness) return source.read(hit.found.name);
    const std::string standIn = witness->standIn(name);
    std::string bytes = standIn == name ? source.read(hit.found.name) : files::readOrFail(standIn);
    witness->saw(name, bytes);
    return bytes;
}

}  // namespace

Info info(const std::string& path) {
    const auto look = [&] {
        const Hit hit = findNamed(view(), nameOf(path), files::Detail::Dated);
        if (!hit.layer) return Info();
        const files::Entry& entry = hit.found.entry;
        return Info{entry.isLink     ? Type::Symlink
                    : entry.isFolder ? Type::Directory
                                     : Type::File,
                    entry.size, std::max<std::int64_t>(entry.modified.value_or(0), 0)};
    };
    return tape::pass("love info", look, [](const Info& kept) { return kept.type <= Type::Symlink; });
}

std::vector<std::string> items(const std::string& path) {
    return tape::pass("love items", [&] {
        const View all = view();
        const std::optional<std::string> name = nameOf(path);
        files::Listing listing;
        for (const files::tree::Layer& layer : *all.layers) {
            try {
                if (name && all.shows(layer)) files::tree::listIn(layer, *name, listing);
            } catch (const Error&) {  // in LÖVE, a folder that cannot be read has no names
            }
        }
        std::vector<std::string> names;
        for (const auto& [item, entry] : listing)
            if (!entry.leadsOut && (all.followsLinks || !entry.isLink) && !item.starts_with(".corsac"))
                names.push_back(item);
        return names;
    });
}

std::optional<std::string> realDirectory(const std::string& path) {
    return tape::pass("love folder of", [&]() -> std::optional<std::string> {
        const View all = view();
        const Hit hit = findNamed(all, nameOf(path));
        if (!hit.layer) return std::nullopt;
        if (!hit.layer->mount.empty()) return hit.layer->mount;
        return hit.layer->level == files::tree::Level::Written ? hit.layer->source->diskPath("")
                                                               : pathOf(Place::Source);
    });
}

std::string volatilePath(const std::string& path) {
    return tape::pass("love path", [&] {
        const View all = view();
        const std::optional<std::string> name = nameOf(path);
        return name.value_or("").empty() ? "" : volatilePathOf(all, findNamed(all, name));
    });
}

std::optional<std::string> readVolatile(const std::string& diskPath) {
    const auto live = [&] { return os::readFile(diskPath, files::Archive::maxFileBytes); };
    if (!tape::deck()) return live();
    // A game may read its save in every frame, so the recording has a file again only when it has changed.
    enum class Kept : std::uint8_t { Copy, Same, TooLarge };
    static std::map<std::string, std::optional<std::string>> latest;
    std::optional<std::string> bytes;
    bool isLive = false;
    const Kept kept = tape::pass("love file", [&] {
        bytes = live(), isLive = true;
        const auto earlier = latest.find(diskPath);
        if (bytes && bytes->size() > maxTapedBytes) return Kept::TooLarge;
        return earlier != latest.end() && earlier->second == bytes ? Kept::Same : Kept::Copy;
    });
    if (kept == Kept::Copy) latest[diskPath] = tape::pass("love bytes", [&] { return isLive ? bytes : live(); });
    if (kept != Kept::TooLarge) return latest[diskPath];
    if (!isLive) bytes = live();
    if (files::witness()) files::witness()->saw(diskPath, bytes);
    return bytes;
}

Contents read(const std::string& path, bool isAwaited) {
    const auto refuse = [&](std::string_view cause) {
        return Contents{false, fmt::format("Could not open file {}{}", path.c_str(), cause)};
    };
    const View all = view();
    const std::optional<std::string> name = nameOf(path);
    if (const std::string outside = tape::deck() ? volatilePath(path) : ""; !outside.empty()) {
        std::optional<std::string> bytes = readVolatile(outside);
        return bytes ? Contents{true, std::move(*bytes)} : refuse(" (not a file)");
    }
    const Hit hit = findNamed(all, name, files::Detail::Kind, tape::deck() != nullptr);
    if (!hit.layer && isAwaited && name) files::watch(*name);
    if (!hit.layer || !name) return refuse(". Does not exist.");
    if (hit.found.entry.isFolder) return refuse(" (not a file)");
    try {
        return {true, all.isVolatile(*hit.layer) ? hit.found.source->read(hit.found.name) : readOwn(hit, *name)};
    } catch (const Error& error) {
        return refuse(" (" + error.message() + ")");
    }
}

}  // namespace corsac::love::filesystem
