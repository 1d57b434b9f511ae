#include "files/tree.hpp"

#include "files/names.hpp"
#include "files/packed.hpp"
#include "files/witness.hpp"
#include "files/written.hpp"
#include "os/path.hpp"

#include <algorithm>
#include <mutex>

namespace corsac::files::tree {

namespace {

using Layers = std::vector<Layer>;

Layers ownLayers() {
    Layers layers{{.source = written::source(), .level = Level::Written}};
    const auto add = [&](std::shared_ptr<const Source> source) {
        layers.push_back({.source = std::move(source), .level = Level::Game});
    };
    if (const PackedFolder* packed = mounted()) {
        if (!packed->written().empty()) add(std::make_shared<FolderSource>(packed->written()));
        add(std::make_shared<ArchiveSource>(
            std::shared_ptr<const Archive>(std::shared_ptr<void>(), &packed->archive())));
    } else {
        add(std::make_shared<FolderSource>("."));
    }
    return layers;
}

// A change makes a new list, so that a reader can keep the one that it began with.
struct Stack {
    std::mutex mutex;
    std::shared_ptr<const Layers> layers;
    const PackedFolder* packed = nullptr;

    // Call it with the mutex held.
    const Layers& current() {
        if (!layers || packed != mounted()) layers = std::make_shared<const Layers>(ownLayers());
        packed = mounted();
        return *layers;
    }
};

// It is never destroyed, since a worker may be reading at exit.
Stack& stack() {
    static auto* const instance = new Stack;
    return *instance;
}

bool without(Layers& layers, const std::string& name) {
    return std::erase_if(layers, [&](const Layer& layer) { return !name.empty() && layer.mount == name; }) > 0;
}

}  // namespace

std::shared_ptr<const Layers> snapshot() {
    const std::scoped_lock lock(stack().mutex);
    stack().current();
    return stack().layers;
}

std::optional<Found> findIn(const Layer& layer, const std::string& name, Detail detail) {
    const std::optional<std::string_view> rest = within(layer.at, name);
    if (!rest) return within(name, layer.at) ? std::optional(Found{{.isFolder = true}, layer.level}) : std::nullopt;
    std::string inner = joined(layer.from, *rest);
    // Corsac keeps its own notes there, in a packed game and among written files.
    if (within(".corsac", inner)) return std::nullopt;
    const std::optional<Entry> entry = layer.source->find(inner, detail);
    return entry ? std::optional(Found{*entry, layer.level, layer.source, std::move(inner)}) : std::nullopt;
}

void listIn(const Layer& layer, const std::string& folder, Listing& listing) {
    const std::optional<Found> found = findIn(layer, folder);
    if (!found || !found->entry.isFolder) return;
    if (found->source) return found->source->list(found->name, listing);
    const std::string_view rest = within(folder, layer.at).value_or("");
    listing.emplace(rest.substr(0, rest.find('/')), found->entry);
}

std::optional<Found> find(const std::string& name, Detail detail) {
    const auto layers = snapshot();
    for (const Layer& layer : *layers)
        if (std::optional<Found> found = findIn(layer, name, detail)) return found;
    return std::nullopt;
}

Listing list(const std::string& folder) {
    const auto layers = snapshot();
    Listing listing;
    for (const Layer& layer : *layers) listIn(layer, folder, listing);
    std::erase_if(listing, [](const auto& item) {
        return item.second.leadsOut || item.first.starts_with(".corsac") || !whyUnfitForWindows(item.first).empty();
    });
    return listing;
}

std::optional<Found> findOverlaid(const std::string& path) {
    std::string why;
    const std::optional<std::string> name = os::isRooted(path) ? std::nullopt : confinedName(path, why);
    if (!name) return std::nullopt;
    const auto layers = snapshot();
    for (const Layer& layer : *layers) {
        if (layer.level == Level::Game) {
            if (layers->back().level == Level::Game || existsUnseen(path)) break;
        } else if (std::optional<Found> found = findIn(layer, *name); found && !found->entry.isFolder) {
            return found;
        }
    }
    return std::nullopt;
}

std::vector<Layer> layersOf(const std::string& folder) {
    const auto layers = snapshot();
    Layers shown;
    for (const Layer& layer : *layers)
        if (const std::optional<std::string_view> rest = within(layer.at, folder))
            if (layer.mount.empty() || findIn(layer, folder))
                shown.push_back({.source = layer.source, .from = joined(layer.from, *rest)});
    return shown;
}

void mount(const std::string& name, const std::vector<Layer>& layers, bool last) {
    const std::scoped_lock lock(stack().mutex);
    Layers all = layers;
    for (Layer& layer : all) layer.mount = name;
    Layers earlier = stack().current();
    without(earlier, name);
    all.insert(last ? all.begin() : all.end(), earlier.begin(), earlier.end());
    std::ranges::stable_sort(all, {}, &Layer::level);
    stack().layers = std::make_shared<const Layers>(std::move(all));
}

bool unmount(const std::string& name) {
    const std::scoped_lock lock(stack().mutex);
    Layers all = stack().current();
    const bool wasThere = without(all, name);
    stack().layers = std::make_shared<const Layers>(std::move(all));
    return wasThere;
}

std::vector<std::string> mounts() {
    const auto layers = snapshot();
    std::vector<std::string> names;
    for (const Layer& layer : *layers)
        if (!layer.mount.empty() && (names.empty() || names.back() != layer.mount)) names.push_back(layer.mount);
    return names;
}

}  // namespace corsac::files::tree
