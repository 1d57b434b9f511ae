// Reads tilesets, and the images that they and layers name.

#include "tilemap/reading.hpp"

#include <corsac/data.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace corsac::tilemap {

namespace {

constexpr std::size_t maxTilesets = 4096;

// Before Tiled 1.2, JSON had tiles and their properties under their indices.
void eachByIndex(const Node& table, const std::function<void(int, const Node&)>& visit) {
    if (!table.json() || table.json()->kind() != data::JsonKind::Object) return;
    const data::JsonNode* key = table.json()->first();
    for (std::size_t i = 0; i < table.json()->size(); ++i, key = key->next()->next()) {
        const Node value(table.document(), key->next());
        const std::optional<double> index = numberIn(key->string());
        if (!index || *index < 0 || *index >= maxTileId)
            value.refuse("this tile's key is not its index; save the tileset from Tiled again");
        visit(int(*index), value);
    }
}

}  // namespace

Cutout Reader::readImage(const Node& holder) {
    const Node node = holder.json() ? holder : holder.child("image");
    const std::string_view name = node.text(holder.json() ? "image" : "source");
    PictureFile file{.key = node.color(holder.json() ? "transparentcolor" : "trans")};
    if (!name.empty())
        file.path = locate(node, name);
    else if (const Node inside = node.child("data"); inside.xml())
        file.bytes = blaming(inside, "", [&] { return data::decode(inside.content(), data::Encoding::Base64); });
    else
        return {};
    return blaming(node, "", [&] { return sources_.picture(file); });
}

void Reader::readTile(const Node& node, int index, Tileset& tileset) {
    spend(node, sizeof(TileData));
    TileData& tile = tileset.tiles[index];
    tile.type = typeOf(node);
    readProperties(node, tile.properties);
    if (tileset.sheet.picture < 0) {
        tileset.count = std::max(tileset.count, index + 1);
        Cutout& cutout = tile.cutout = readImage(node);
        if (cutout.picture >= 0 && node.has("x")) {
            cutout.x = int(node.integer("x", 0, 0, cutout.width - 1));
            cutout.y = int(node.integer("y", 0, 0, cutout.height - 1));
        }
        // Tiled clips a part that an image has become too small for.
        const auto side = [&](const char* field, int most) {
            return std::min(most, int(node.integer(field, most, 1, maxTileSide)));
        };
        cutout.width = side("width", cutout.width - cutout.x), cutout.height = side("height", cutout.height - cutout.y);
    }
    for (const char* name : {"objectgroup", "objectGroup"})
        node.child(name).each("object", "objects",
                              [&](const Node& shape) { tile.shapes.push_back(readObject(shape)); });
    (node.json() ? node : node.child("animation")).each("frame", "animation", [&](const Node& frame) {
        const double start = tile.frames.empty() ? 0 : tile.frames.back().end;
        tile.frames.push_back({frame.required("tileid", 0, maxTileId), start + frame.required("duration", 0, 1 << 30)});
    });
}

Tileset Reader::readTileset(const Node& node) {
    Tileset tileset{.name = std::string(node.text("name"))};
    if (const Cutout whole = readImage(node); whole.picture >= 0) {
        const int margin = int(node.integer("margin", 0, 0, maxTileSide));
        tileset.spacing = int(node.integer("spacing", 0, 0, maxTileSide));
        tileset.sheet = {whole.picture, margin, margin, node.required("tilewidth", 1, maxTileSide),
                         node.required("tileheight", 1, maxTileSide)};
        // The image decides, since it may have changed after the tileset was saved.
        const auto fitting = [&](int all, int one) {
            return std::max(all - margin + tileset.spacing, 0) / (one + tileset.spacing);
        };
        tileset.columns = fitting(whole.width, tileset.sheet.width);
        tileset.count = tileset.columns * fitting(whole.height, tileset.sheet.height);
    }
    tileset.offset = {node.child("tileoffset").number("x"), node.child("tileoffset").number("y")};
    if (const int place = node.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center",
                                                          "right", "bottomleft", "bottom", "bottomright"})) {
        const std::div_t halves = std::div(place - 1, 3);
        tileset.alignment = Vec2{halves.rem / 2.0, halves.quot / 2.0};
    }
    tileset.fitsGrid = node.choice("tilerendersize", {"tile", "grid"}) == 1;
    tileset.keepsAspect = node.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1;

    if (const Node tiles = node.child("tiles"); tiles.json() && tiles.json()->kind() == data::JsonKind::Object)
        eachByIndex(tiles, [&](int index, const Node& tile) { readTile(tile, index, tileset); });
    else
        node.each("tile", "tiles",
                  [&](const Node& tile) { readTile(tile, tile.required("id", 0, maxTileId - 1), tileset); });
    eachByIndex(node.child("tileproperties"), [&](int index, const Node& table) {
        spend(table, sizeof(TileData));
        if (tileset.has(index)) tileset.tiles[index].properties = untypedValueOf(table);
    });
    for (auto& [index, tile] : tileset.tiles) {
        for (const TileData::Frame& frame : tile.frames)
            if (tileset.has(index) && !tileset.has(frame.index))
                node.refuse(fmt::format("the animation of tile {} shows tile {}, which the tileset lacks; remove that "
                                        "frame in Tiled",
                                        index, frame.index));
    }
    return tileset;
}

void Reader::addTileset(const Node& reference, int firstId) {
    if (map_.tilesets.size() == maxTilesets)
        reference.refuse(fmt::format("the map has over {} tilesets, which is the limit; merge some", maxTilesets));
    Tileset tileset;
    // The export for Lua names the file even where it holds the tileset too.
    const std::string_view name =
        reference.text("source", reference.has("tilewidth") ? "" : reference.text("filename"));
    if (name.empty()) {
        tileset = readTileset(reference);
    } else if (name.starts_with(":/") || name.starts_with("qrc:")) {
        // Tiled's own marks for automapping, which show nothing in a game.
        for (; tileset.count < 16; ++tileset.count) tileset.tiles[tileset.count] = {};
    } else {
        const std::string path = locate(reference, name);
        tileset = readTileset(open(reference, path, "tileset")->root());
        tileset.path = path;
    }
    tileset.firstId = firstId;
    map_.tilesets.insert(std::ranges::upper_bound(map_.tilesets, firstId, {}, &Tileset::firstId), std::move(tileset));
}

}  // namespace corsac::tilemap
