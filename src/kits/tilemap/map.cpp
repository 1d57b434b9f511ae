#include "tilemap/map.hpp"

#include "base/fail.hpp"
#include "base/spelling.hpp"

#include <corsac/vector.hpp>

#include <algorithm>

namespace corsac::tilemap {

namespace {

// Quarter turns are exact, so that turned tiles still meet their neighbours.
Vec2 turnedExactly(Vec2 point, double angle) {
    const double quarters = angle / (pi / 2);
    if (std::fabs(quarters - std::round(quarters)) > 1e-9) return math::rotated(point, angle);
    for (auto left = std::llround(quarters) & 3; left > 0; --left) point = math::perpendicular(point);
    return point;
}

// From the object's position, before it is turned.
std::vector<Vec2> unturnedOutlineOf(const SavedObject& object) {
    const Vec2 size = object.size;
    if (object.shape == ObjectShape::Polygon || object.shape == ObjectShape::Polyline) return object.points;
    if (object.shape == ObjectShape::Point) return {Vec2{}};
    if (object.shape != ObjectShape::Ellipse && object.shape != ObjectShape::Capsule)
        return {{0, 0}, {size.x, 0}, size, {0, size.y}};
    constexpr int pointsInQuarter = 6;
    const double least = std::min(size.x, size.y) / 2;
    const Vec2 radii = object.shape == ObjectShape::Ellipse ? size / 2 : Vec2{least, least};
    std::vector<Vec2> points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Vec2 center{quarter % 3 == 0 ? size.x - radii.x : radii.x, quarter < 2 ? size.y - radii.y : radii.y};
        for (int i = 0; i < pointsInQuarter + int(object.shape == ObjectShape::Capsule); ++i)
            points.push_back(center + turnedExactly({1, 0}, (quarter + double(i) / pointsInQuarter) * pi / 2) * radii);
    }
    return points;
}

// In a box of that size, whose corner is the origin.
Placement placeInBox(const Map& map, Gid gid, std::optional<Vec2> size) {
    const Tileset& tileset = *map.tilesetOf(idOf(gid));
    const Cutout cutout = tileset.cutoutOf(idOf(gid) - tileset.firstId);
    Placement placed{.imageSize = {double(std::max(cutout.width, 1)), double(std::max(cutout.height, 1))}};
    const Vec2 box = size.value_or(placed.imageSize);
    placed.scale = box / placed.imageSize;
    if (tileset.keepsAspect) placed.scale.x = placed.scale.y = std::min(placed.scale.x, placed.scale.y);
    placed.center = box / 2 + tileset.offset * placed.scale;
    if (!size) placed.center.y += map.grid.cellSize().y - box.y;

    Flips flips = flipsOf(gid);
    if (map.grid.orientation == Orientation::Hexagonal) {
        placed.angle = (int(flips.flipDiagonal) + 2 * int(flips.turn120)) * pi / 3;
    } else if (flips.flipDiagonal) {
        // Its bottom left corner stays where it is.
        placed.angle = pi / 2;
        placed.center += Vec2{1, 1} * ((box.y - box.x) / 2);
        flips = {flips.flipY, !flips.flipX};
    }
    placed.scale = placed.scale * Vec2{flips.flipX ? -1.0 : 1.0, flips.flipY ? -1.0 : 1.0};
    return placed;
}

}  // namespace

const TileData& Tileset::dataOf(int index) const {
    static const TileData plain;
    const auto found = tiles.find(index);
    return found == tiles.end() ? plain : found->second;
}

Cutout Tileset::cutoutOf(int index) const {
    if (sheet.picture < 0) return dataOf(index).cutout;
    Cutout cutout = sheet;
    cutout.x += index % columns * (sheet.width + spacing);
    cutout.y += index / columns * (sheet.height + spacing);
    return cutout;
}

Vec2 Placement::apply(Vec2 point) const { return center + turnedExactly((point - imageSize / 2) * scale, angle); }

const Tileset* Map::tilesetOf(int id) const {
    const auto after = std::ranges::upper_bound(tilesets, id, {}, &Tileset::firstId);
    if (after == tilesets.begin()) return nullptr;
    const Tileset& tileset = *std::prev(after);
    return tileset.has(id - tileset.firstId) ? &tileset : nullptr;
}

const TileData& Map::dataOf(int id) const {
    const Tileset& tileset = *tilesetOf(id);
    return tileset.dataOf(id - tileset.firstId);
}

std::size_t Map::findLayer(const char* call, std::string_view name) const {
    for (const auto field : {&Layer::path, &Layer::name})
        for (std::size_t i = 0; i < layers.size(); ++i)
            if (layers[i].*field == name) return i;
    if (layers.empty()) fail("{}: '{}' has no layers; add one in Tiled", call, path);
    std::string names;
    for (const LayerData& layer : layers) {
        if (remoteness(name, layer.name) < 1)
            fail(R"({}: '{}' has no layer called "{}"; did you mean "{}"?)", call, path, name, layer.name);
        if (names.size() < 200) names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", layer.path);
    }
    fail("{}: '{}' has no layer called \"{}\"; use one such as {}", call, path, name, names);
}

Vec2 Map::offsetOf(const LayerData& layer) const {
    return layer.offset + (layer.parent < 0 ? Vec2{} : offsetOf(layers[layer.parent]));
}

Placement Map::placeInCell(Gid gid) const {
    return placeInBox(*this, gid, tilesetOf(idOf(gid))->fitsGrid ? std::optional(grid.cellSize()) : std::nullopt);
}

Placement Map::placeObject(const SavedObject& object) const {
    const Vec2 usual{grid.orientation == Orientation::Isometric ? 0.5 : 0, 1};
    const Vec2 anchor = tilesetOf(idOf(object.gid))->alignment.value_or(usual) * object.size;
    Placement placed = placeInBox(*this, object.gid, object.size);
    placed.center = grid.project(object.position) + turnedExactly(placed.center - anchor, object.angle);
    placed.angle += object.angle;
    return placed;
}

std::vector<Vec2> flatOutlineOf(const SavedObject& object) {
    std::vector<Vec2> points = unturnedOutlineOf(object);
    for (Vec2& point : points) point = object.position + turnedExactly(point, object.angle);
    return points;
}

std::vector<Vec2> Map::outlineOf(const SavedObject& object) const {
    if (object.gid) {
        const Placement placed = placeObject(object);
        const Vec2 size = placed.imageSize;
        return {placed.apply({}), placed.apply({size.x, 0}), placed.apply(size), placed.apply({0, size.y})};
    }
    std::vector<Vec2> points = unturnedOutlineOf(object);
    const Vec2 pivot = grid.project(object.position);
    for (Vec2& point : points) {
        if (object.shape != ObjectShape::Text) point = grid.project(point) - grid.project({});
        point = pivot + turnedExactly(point, object.angle);
    }
    return points;
}

Object Map::describe(const LayerData& layer, const SavedObject& object) const {
    const Vec2 offset = offsetOf(layer), at = grid.project(object.position) + offset;
    Object seen;
    static_cast<Flips&>(seen) = flipsOf(object.gid);
    seen.id = object.id, seen.name = object.name, seen.type = object.type, seen.layer = layer.name;
    seen.shape = object.shape, seen.visible = object.visible, seen.tile = idOf(object.gid), seen.text = object.text;
    seen.x = at.x, seen.y = at.y, seen.width = object.size.x, seen.height = object.size.y, seen.angle = object.angle;
    seen.properties = object.properties;
    seen.points = outlineOf(object);
    for (Vec2& point : seen.points) point += offset;
    const auto middle = [&](double Vec2::*axis) {
        if (seen.points.empty()) return at.*axis;
        const auto [least, most] = std::ranges::minmax(seen.points, {}, axis);
        return (least.*axis + most.*axis) / 2;
    };
    seen.centerX = middle(&Vec2::x), seen.centerY = middle(&Vec2::y);
    return seen;
}

}  // namespace corsac::tilemap
