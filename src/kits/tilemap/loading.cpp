// Loads a map from the game's files, and again when they are saved.

#include "api/named_file.hpp"
#include "base/fail.hpp"
#include "files/read.hpp"
#include "files/reload.hpp"
#include "formats/image.hpp"
#include "recorder/recorder.hpp"
#include "tilemap/reader.hpp"
#include "tilemap/state.hpp"

#include <corsac/error.hpp>

#include <cstring>

namespace corsac {

namespace tilemap {

namespace {

constexpr const char* assetsTilemap = "assets:tilemap";

// `subject` starts the error.
std::string readMapFile(const std::string& path, const std::string& subject) {
    std::optional<std::string> bytes = files::read(path);
    if (!bytes) fail("{}{}", subject, files::whyUnreadable(path));
    return std::move(*bytes);
}

std::string locateMapFile(const std::string& path, const std::string& referrer, const std::string& name) {
    if (files::exists(path)) return path;
    const std::string guess = files::realSpelling(path).value_or(api::pathOfNamedFile(referrer, name));
    return files::exists(guess) ? guess : path;
}

Texture loadPicture(Assets& assets, const PictureFile& file, const TextureOptions& options) {
    const std::string cannotOpen = fmt::format("cannot open the image '{}': ", file.path);
    if (!file.path.empty() && !file.key) {
        // Trying to read a missing one has it watched, so that the map is loaded again once it is there.
        if (!files::exists(file.path)) readMapFile(file.path, cannotOpen);
        return assets.image(file.path, options);
    }
    Pixels pixels =
        formats::decodeImage(file.path.empty() ? file.bytes : readMapFile(file.path, cannotOpen),
                             file.path.empty() ? "the image" : "'" + file.path + "'", assets.draw().maxTextureSize());
    if (file.key) {
        const std::uint32_t key = draw::packColor(file.key->r, file.key->g, file.key->b, 1);
        for (std::size_t i = 0; i < pixels.rgba.size(); i += 4)
            if (std::memcmp(&pixels.rgba[i], &key, 4) == 0) std::memset(&pixels.rgba[i], 0, 4);
    }
    return assets.texture(pixels.width, pixels.height, pixels.rgba, options);
}

std::unique_ptr<Loaded> load(Assets& assets, const std::string& path, const TilemapOptions& options) {
    const files::Parts parts(path);
    std::vector<Texture> pictures;
    std::map<std::string, int> numbers;
    const auto picture = [&](const PictureFile& file) {
        const Color key = file.key.value_or(Color{0, 0, 0, 0});
        const std::string name = fmt::format("{} {} {} {} {}", key.r, key.g, key.b, key.a, file.path);
        auto known = numbers.find(name);
        if (known == numbers.end() || file.path.empty()) {
            pictures.push_back(loadPicture(assets, file, {.filter = options.filter}));
            known = numbers.insert_or_assign(name, int(pictures.size()) - 1).first;
        }
        return Cutout{known->second, 0, 0, pictures[known->second].width(), pictures[known->second].height()};
    };
    const auto read = [&](const std::string& file) {
        return readMapFile(file, file == path ? fmt::format("cannot open '{}': ", path) : "");
    };
    try {
        Map map = readMap(path, {locateMapFile, read, picture}, options.keepOrigin);
        return std::make_unique<Loaded>(std::move(map), std::move(pictures));
    } catch (const Error& error) {
        fail("{}: {}", assetsTilemap, error.message());
    }
}

void reload(State& state) {
    if (!state.loaded) return;
    std::unique_ptr<Loaded> fresh = load(state.assets, state.loaded->map.path, state.options);
    state.tellFollowers([&](const SolidOptions& options) {
        for (const std::string& name : options.layers) fresh->map.findLayer(assetsTilemap, name);
        return true;
    });
    // The objects that a game has hidden are those that it draws by itself.
    for (LayerData& layer : fresh->map.layers)
        for (SavedObject& object : layer.objects) object.visible &= !state.hiddenObjects.contains(object.id);
    state.loaded = std::move(fresh);
    state.updateColliders(assetsTilemap);
}

}  // namespace

}  // namespace tilemap

Tilemap Assets::tilemap(const std::string& path) { return tilemap(path, {}); }

Tilemap Assets::tilemap(const std::string& path, const TilemapOptions& options) {
    const auto state = std::make_shared<tilemap::State>(draw(), options);
    state->ownerId = draw().recorder().context.id();
    state->loaded = tilemap::load(*this, path, options);
    files::reloadWhenSaved(path, state, tilemap::reload);
    return Tilemap(state);
}

}  // namespace corsac
