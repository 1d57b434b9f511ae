// Asking about a map, changing it and drawing it.

#include "base/fail.hpp"
#include "frame/colors.hpp"
#include "recorder/recorder.hpp"
#include "tilemap/document.hpp"
#include "tilemap/state.hpp"

namespace corsac {

namespace tilemap {

namespace {

Map& liveMap(const char* call, const Tilemap& map) { return requireLive(call, map).loaded->map; }

std::size_t findTileLayer(const char* call, const Map& map, std::string_view name) {
    const std::size_t index = map.findLayer(call, name);
    if (map.layers[index].kind != LayerKind::Tiles)
        fail("{}: the layer \"{}\" of '{}' is not a tile layer; name one that is", call, name, map.path);
    return index;
}

const Tileset& requireTileset(const char* call, const Map& map, int id) {
    const Tileset* tileset = id <= int(maxTileId) ? map.tilesetOf(id) : nullptr;
    if (!tileset) fail("{}: no tileset of '{}' has the tile {}; get an id from tile or tileId", call, map.path, id);
    return *tileset;
}

std::vector<Object> findObjects(const char* call, const Map& map, const ObjectFilter& filter, std::size_t most) {
    const std::size_t first = filter.layer ? map.findLayer(call, *filter.layer) : 0;
    std::vector<Object> found;
    for (std::size_t i = first; i < (filter.layer ? map.layers[first].end : map.layers.size()); ++i)
        for (const SavedObject& object : map.layers[i].objects) {
            if ((filter.id && filter.id != object.id) || (filter.type && filter.type != object.type) ||
                (filter.name && filter.name != object.name))
                continue;
            found.push_back(map.describe(map.layers[i], object));
            if (found.size() == most) return found;
        }
    return found;
}

}  // namespace

State& requireLive(const char* call, const Tilemap& map) {
    if (!map.data()) fail("{}: the map is empty; get one from Assets", call);
    if (!map.data()->loaded) fail("{}: the map was released; load it again, or release it later", call);
    return *map.data();
}

}  // namespace tilemap

Tilemap::operator bool() const { return data_ && data_->loaded; }
const tilemap::Info& Tilemap::info() const { return tilemap::liveMap("map.info", *this).info; }

std::size_t Tilemap::bytes() const {
    return *this ? sizeof(tilemap::Loaded) + data_->loaded->map.squareCount * sizeof(tilemap::Cells::Square) : 0;
}

void Tilemap::release() {
    if (!data_) return;
    data_->loaded.reset();
    data_->colliders.clear();
}

void Tilemap::update(double dt) {
    constexpr const char* call = "map:update";
    tilemap::State& state = tilemap::requireLive(call, *this);
    if (!(dt >= 0 && dt <= 1e9)) fail("{}: dt is {}; pass 0 to 1e9 seconds", call, dt);
    state.updateColliders(call);
    state.time += dt * 1000;
}

std::vector<tilemap::Layer> Tilemap::layers() const {
    const tilemap::Map& map = tilemap::liveMap("map:layers", *this);
    return {map.layers.begin(), map.layers.end()};
}

tilemap::Layer Tilemap::layer(std::string_view name) const {
    const tilemap::Map& map = tilemap::liveMap("map:layer", *this);
    const tilemap::Layer& layer = map.layers[map.findLayer("map:layer", name)];
    return layer;
}

void Tilemap::setLayer(std::string_view name, const tilemap::LayerChanges& changes) {
    constexpr const char* call = "map:setLayer";
    tilemap::Map& map = tilemap::liveMap(call, *this);
    const std::size_t index = map.findLayer(call, name);
    tilemap::Layer& layer = map.layers[index];
    const double opacity = changes.opacity.value_or(layer.opacity);
    const Vec2 offset = changes.offset.value_or(layer.offset), parallax = changes.parallax.value_or(layer.parallax);
    draw::requireUsable(call, "opacity", opacity);
    for (const double number : {offset.x, offset.y, parallax.x, parallax.y})
        if (!(std::fabs(number) <= tilemap::maxPixels))
            fail("{}: the offset or the parallax has {}; keep it within ±{}", call, number, tilemap::maxPixels);
    if (changes.tint) draw::requireClampedColor(call, "tint", *changes.tint);

    const bool moves = offset != layer.offset;
    layer.visible = changes.visible.value_or(layer.visible);
    layer.opacity = std::clamp(opacity, 0.0, 1.0);
    if (const std::optional<Color>& tint = changes.tint)
        layer.tint = draw::unpackColor(draw::packColor(std::max(tint->r, 0.0), std::max(tint->g, 0.0),
                                                       std::max(tint->b, 0.0), std::max(tint->a, 0.0)));
    layer.offset = offset, layer.parallax = parallax;
    if (moves)
        data_->tellFollowers([&](const tilemap::SolidOptions& options) { return holdsSolids(map, options, index); });
}

tilemap::PlacedTile Tilemap::tile(std::string_view layer, int column, int row) const {
    const tilemap::Map& map = tilemap::liveMap("map:tile", *this);
    const tilemap::Gid gid = map.layers[tilemap::findTileLayer("map:tile", map, layer)].cells.at({column, row});
    return {tilemap::flipsOf(gid), tilemap::idOf(gid)};
}

void Tilemap::setTile(std::string_view layer, int column, int row, int id, const tilemap::Flips& flips) {
    using namespace tilemap;
    constexpr const char* call = "map:setTile";
    Map& map = liveMap(call, *this);
    const std::size_t index = findTileLayer(call, map, layer);
    if (id != 0) requireTileset(call, map, id);
    const Cell cell{column, row}, first = map.info.infinite ? Cell{-maxCellIndex, -maxCellIndex} : Cell{};
    const Cell end = map.info.infinite ? Cell{maxCellIndex, maxCellIndex} : Cell{map.info.columns, map.info.rows};
    if (column < first.column || column >= end.column || row < first.row || row >= end.row)
        fail("{}: the cell {}, {} is outside '{}'; pass a column from {} to {} and a row from {} to {}", call, column,
             row, map.path, first.column, end.column - 1, first.row, end.row - 1);
    Cells& cells = map.layers[index].cells;
    const Gid before = cells.at(cell), after = id == 0 ? 0 : gidOf(id, flips);
    if (before == after) return;
    const bool isNew = !cells.find(cell);
    if (isNew && map.squareCount * Cells::side * Cells::side >= maxCells)
        fail("{}: the layers of '{}' have {} tiles, which is the limit; divide it", call, map.path, maxCells);
    cells.reach(cell) = after;
    map.squareCount += int(isNew);
    data_->loaded->painter.cellChanged(index, cell);
    data_->tellFollowers(
        [&](const SolidOptions& options) { return changesSolids(map, options, index, cell, before, after); });
}

int Tilemap::tileId(std::string_view tileset, int index) const {
    constexpr const char* call = "map:tileId";
    const tilemap::Map& map = tilemap::liveMap(call, *this);
    std::string names;
    for (const tilemap::Tileset& each : map.tilesets) {
        if (names.size() < 200) names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", each.name);
        if (each.name != tileset) continue;
        if (index < 0 || index >= each.count || map.tilesetOf(each.firstId + index) != &each)
            fail("{}: the tileset \"{}\" has no tile {}; pass the id that Tiled shows for one", call, tileset, index);
        return each.firstId + index;
    }
    fail("{}: '{}' has no tileset called \"{}\"; {}", call, map.path, tileset,
         names.empty() ? "add one in Tiled" : "use one such as " + names);
}

tilemap::Tile Tilemap::tileInfo(int id) const {
    const tilemap::Map& map = tilemap::liveMap("map:tileInfo", *this);
    const tilemap::Tileset& tileset = tilemap::requireTileset("map:tileInfo", map, id);
    return {tileset.name, id - tileset.firstId, map.dataOf(id).type, map.dataOf(id).properties};
}

Image Tilemap::tileImage(int id) const {
    constexpr const char* call = "map:tileImage";
    tilemap::requireTileset(call, tilemap::liveMap(call, *this), id);
    Image image = data_->loaded->painter.imageOf(id, data_->time);
    if (!image) fail("{}: the tile {} has no image, or that was released; pass another", call, id);
    return image;
}

tilemap::Cell Tilemap::cellAt(double x, double y) const {
    const tilemap::Map& map = tilemap::liveMap("map:cellAt", *this);
    draw::requireUsable("map:cellAt", "x y", x, y);
    return map.grid.cellAt({x, y});
}

Vec2 Tilemap::cellCenter(int column, int row) const {
    return tilemap::liveMap("map:cellCenter", *this).grid.centerOf({column, row});
}

std::vector<tilemap::Object> Tilemap::objects(const tilemap::ObjectFilter& filter) const {
    return tilemap::findObjects("map:objects", tilemap::liveMap("map:objects", *this), filter, SIZE_MAX);
}

std::optional<tilemap::Object> Tilemap::object(const tilemap::ObjectFilter& filter) const {
    auto found = tilemap::findObjects("map:object", tilemap::liveMap("map:object", *this), filter, 1);
    return found.empty() ? std::nullopt : std::optional(std::move(found[0]));
}

void Tilemap::setObjectVisible(int id, bool visible) {
    constexpr const char* call = "map:setObjectVisible";
    tilemap::Map& map = tilemap::liveMap(call, *this);
    for (std::size_t layer = 0; layer < map.layers.size(); ++layer)
        for (tilemap::SavedObject& object : map.layers[layer].objects) {
            if (object.id != id) continue;
            if (visible)
                data_->hiddenObjects.erase(id);
            else
                data_->hiddenObjects.insert(id);
            if (std::exchange(object.visible, visible) != visible) data_->loaded->painter.objectChanged(layer, object);
            return;
        }
    fail("{}: '{}' has no object with the id {}; get one from objects", call, map.path, id);
}

void Draw::tilemap(const Tilemap& map, double x, double y, std::optional<std::string_view> layer) {
    constexpr const char* call = "draw:tilemap";
    tilemap::State& state = tilemap::requireLive(call, map);
    const draw::Context& context = recorder().context;
    context.requireFrame(call);
    if (state.ownerId != context.id())
        fail("{}: the map belongs to another Draw; load it with this Draw's assets", call);
    if (!context.isFlat())
        fail("{}: the view has a 3D camera; call setOrtho or beginOverlay first, or draw the map into a canvas", call);
    draw::requireUsable(call, "x y", x, y);
    const auto only = layer ? std::optional(state.loaded->map.findLayer(call, *layer)) : std::nullopt;
    state.updateColliders(call);
    state.loaded->painter.draw(state.assets, {x, y}, only, state.time);
}

}  // namespace corsac
