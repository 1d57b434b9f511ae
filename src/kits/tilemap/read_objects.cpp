// Reads objects and their templates.

#include "tilemap/reading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace corsac::tilemap {

namespace {

// XML has them as "x,y x,y".
std::vector<Vec2> pointsOf(const Node& object, const char* shape) {
    std::vector<Vec2> points;
    if (object.json()) {
        object.each(nullptr, shape, [&](const Node& point) {
            points.push_back({point.number("x"), point.number("y")});
        });
        return points;
    }
    const Node node = object.child(shape);
    const std::string_view text = node.text("points");
    for (std::size_t at = 0; (at = text.find_first_not_of(' ', at)) != std::string_view::npos;) {
        const std::string_view pair = text.substr(at, text.find(' ', at) - at);
        const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
        const std::optional<double> x = numberIn(pair.substr(0, comma)), y = numberIn(pair.substr(comma + 1));
        if (!x || !y || std::max(std::fabs(*x), std::fabs(*y)) > maxPixels)
            node.refuse(fmt::format("point {} is not two numbers within ±{} with a comma between; draw the {} again",
                                    points.size() + 1, maxPixels, shape));
        points.push_back({*x, *y});
        at += pair.size();
    }
    return points;
}

void readText(const Node& node, SavedObject& object) {
    object.shape = ObjectShape::Text;
    object.text = node.text("text", node.content());
    object.textColor = node.color("color").value_or(Color{0, 0, 0});
    object.textSize = double(node.integer("pixelsize", 16, 1, 2048));
    object.wraps = node.flag("wrap");
    object.align = Align(node.choice("halign", {"left", "center", "right", "justify"}) % 3);
    object.valign =
        std::array{VAlign::Top, VAlign::Middle, VAlign::Bottom}.at(node.choice("valign", {"top", "center", "bottom"}));
}

void readShape(const Node& node, SavedObject& object) {
    const auto isMarked = [&](const char* shape) {
        return node.json() ? node.flag(shape) || node.text("shape") == shape : bool(node.child(shape));
    };
    if (isMarked("ellipse")) object.shape = ObjectShape::Ellipse;
    if (isMarked("capsule")) object.shape = ObjectShape::Capsule;
    if (isMarked("point")) object.shape = ObjectShape::Point;
    if (node.child("polygon")) object.shape = ObjectShape::Polygon, object.points = pointsOf(node, "polygon");
    if (node.child("polyline")) object.shape = ObjectShape::Polyline, object.points = pointsOf(node, "polyline");
    // The export for Lua has a text's fields in the object itself.
    if (const Node text = node.child("text")) readText(node.text("shape") == "text" ? node : text, object);
    if (object.gid) object.shape = ObjectShape::Tile;
}

}  // namespace

SavedObject Reader::readObject(const Node& node, SavedObject object) {
    object.id = int(node.integer("id", 0, 0, 1 << 30));
    object.name = node.text("name", object.name);
    object.type = typeOf(node, object.type);
    object.position = {node.number("x"), node.number("y")};
    object.size = {node.number("width", object.size.x), node.number("height", object.size.y)};
    if (node.has("rotation")) object.angle = node.number("rotation") / 180 * pi;
    object.opacity = std::clamp(node.number("opacity", object.opacity), 0.0, 1.0);
    object.visible = node.flag("visible", object.visible);
    object.gid = Gid(node.integer("gid", object.gid, 0, UINT32_MAX));
    if (idOf(object.gid) == 0) object.gid = 0;
    readShape(node, object);
    readProperties(node, object.properties);
    spend(node, sizeof object + object.name.size() + object.type.size() + object.text.size() +
                    object.points.size() * sizeof(Vec2) + bytesOf(object.properties));
    return object;
}

const SavedObject& Reader::templateOf(const Node& node) {
    const std::string path = pathFrom(node, node.text("template"));
    if (const auto known = templates_.find(path); known != templates_.end()) return known->second;
    const std::unique_ptr<Document> document = open(node, locate(node, node.text("template")), "template");
    const Node root = document->root(), reference = root.child("tileset");
    if (!root.child("object")) root.refuse("the template has no object; save it from Tiled again");
    SavedObject object = readObject(root.child("object"));
    if (object.gid) {
        // Its tile has an id of the template's own. The map need not list that tileset.
        if (!reference) root.refuse("the template has a tile and no tileset; save it from Tiled again");
        const int index = idOf(object.gid) - reference.required("firstgid", 1, idOf(object.gid));
        const std::string source = locate(reference, reference.text("source"));
        auto tileset = std::ranges::find(map_.tilesets, source, &Tileset::path);
        if (tileset == map_.tilesets.end()) {
            addTileset(reference,
                       map_.tilesets.empty() ? 1 : map_.tilesets.back().firstId + map_.tilesets.back().count);
            tileset = std::prev(map_.tilesets.end());
        }
        if (!tileset->has(index) || std::int64_t{tileset->firstId} + tileset->count > maxTileId)
            reference.refuse(fmt::format("'{}' has no tile {}; choose another for the template", source, index));
        object.gid = gidOf(tileset->firstId + index, flipsOf(object.gid));
    }
    return templates_[path] = std::move(object);
}

SavedObject Reader::readPlacedObject(const Node& node) {
    SavedObject object = readObject(node, node.text("template").empty() ? SavedObject{} : templateOf(node));
    if (!object.gid) return object;
    requireTile(node, object.gid, "this object");
    const Tileset& tileset = *map_.tilesetOf(idOf(object.gid));
    const Cutout cutout = tileset.cutoutOf(idOf(object.gid) - tileset.firstId);
    if (object.size.x == 0) object.size.x = cutout.width;
    if (object.size.y == 0) object.size.y = cutout.height;
    const TileData& tile = map_.dataOf(idOf(object.gid));
    spend(node, tile.type.size() + bytesOf(tile.properties));
    if (object.type.empty()) object.type = tile.type;
    inheritProperties(object.properties, tile.properties);
    return object;
}

}  // namespace corsac::tilemap
