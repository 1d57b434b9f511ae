// Reads a map and its layers.

#include "tilemap/reading.hpp"

#include "os/path.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <unordered_set>

namespace corsac::tilemap {

namespace {

constexpr std::size_t maxLayers = 4096, maxSpentBytes = std::size_t{512} << 20;

// Tiled's other modes are drawn as its normal one.
std::optional<Blend> blendOf(std::string_view mode) {
    if (mode == "add") return Blend::Add;
    if (mode == "multiply") return Blend::Multiply;
    if (mode == "screen") return Blend::Screen;
    if (mode == "darken") return Blend::Darken;
    if (mode == "lighten") return Blend::Lighten;
    return std::nullopt;
}

}  // namespace

std::string pathFrom(const Node& node, std::string_view name) {
    std::string path(name);
    std::ranges::replace(path, '\\', '/');
    if (path.size() > 4096 || path.find('\0') != std::string::npos)
        node.refuse("a file's name is too long, or holds a zero byte; choose the file again in Tiled");
    return os::text((os::pathOf(node.document().path()).parent_path() / os::pathOf(path)).lexically_normal());
}

std::string typeOf(const Node& node, std::string_view fallback) {
    for (const char* field : {"class", "type"})
        if (!node.text(field).empty()) return std::string(node.text(field));
    return std::string(fallback);
}

void Reader::spend(const Node& node, std::size_t bytes) {
    if ((spent_ += bytes) > maxSpentBytes)
        node.refuse(fmt::format("the map's tilesets, templates and objects take over {} MiB, which is the limit; "
                                "divide the map",
                                maxSpentBytes >> 20));
}

std::string Reader::locate(const Node& node, std::string_view name) const {
    const std::string path = sources_.locate(pathFrom(node, name), node.document().path(), std::string(name));
    return os::text(os::pathOf(path).lexically_normal());
}

std::unique_ptr<Document> Reader::open(const Node& referrer, const std::string& path, const char* kind) {
    std::string bytes =
        blaming(referrer, fmt::format("cannot open the {} '{}': ", kind, path), [&] { return sources_.read(path); });
    spend(referrer, bytes.size());
    return std::make_unique<Document>(path, std::move(bytes), kind);
}

void Reader::requireTile(const Node& node, Gid gid, std::string_view holder) const {
    if (!map_.tilesetOf(idOf(gid)))
        node.refuse(fmt::format("{} has the tile {}, which is in none of the map's tilesets; erase it in Tiled, or "
                                "restore the tileset that had it",
                                holder, idOf(gid)));
}

void Reader::readGrid(const Node& root) {
    Grid& grid = map_.grid;
    Info& info = map_.info;
    info.orientation = grid.orientation =
        Orientation(root.choice("orientation", {"orthogonal", "isometric", "staggered", "hexagonal"}));
    const bool staggers = grid.orientation >= Orientation::Staggered;
    info.tileWidth = grid.tileWidth = root.required("tilewidth", staggers ? 2 : 1, maxTileSide);
    info.tileHeight = grid.tileHeight = root.required("tileheight", staggers ? 2 : 1, maxTileSide);
    info.infinite = root.flag("infinite");
    info.columns = root.required("width", 0, INT_MAX);
    info.rows = root.required("height", 0, INT_MAX);
    if (std::max(info.columns, info.rows) > maxCellIndex ||
        (!info.infinite && std::int64_t{info.columns} * info.rows > maxCells))
        root.refuse(fmt::format("the map has {} by {} tiles, and the limit is {} in all and {} along a side; divide it",
                                info.columns, info.rows, maxCells, maxCellIndex));
    if (staggers) {
        grid.staggersColumns = root.choice("staggeraxis", {"y", "x"}) == 1;
        grid.staggersEven = root.choice("staggerindex", {"odd", "even"}) == 1;
    }
    if (grid.orientation == Orientation::Hexagonal)
        grid.hexSide = int(root.integer("hexsidelength", 0, 0, maxTileSide));
    if (grid.orientation == Orientation::Isometric)
        grid.isometricShift = int(std::min<std::int64_t>(std::int64_t{info.rows} * grid.tileWidth / 2, INT_MAX));
    if (grid.orientation == Orientation::Orthogonal) {
        const int order = root.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"});
        grid.upwards = order % 2 == 1, grid.leftwards = order >= 2;
    }
}

void Reader::readLayers(const Node& holder, int parent, int depth) {
    if (depth > maxNesting) holder.refuse(fmt::format("groups are nested over {} deep; flatten them", maxNesting));
    holder.each(nullptr, "layers", [&](const Node& node) {
        const std::string_view tag = node.json() ? node.text("type") : node.xml().name();
        if (tag == "layer" || tag == "tilelayer")
            readLayer(node, LayerKind::Tiles, parent, depth);
        else if (tag == "objectgroup")
            readLayer(node, LayerKind::Objects, parent, depth);
        else if (tag == "imagelayer")
            readLayer(node, LayerKind::Image, parent, depth);
        else if (tag == "group")
            readLayer(node, LayerKind::Group, parent, depth);
        else if (node.json())
            node.refuse("a layer's type is not tilelayer, objectgroup, imagelayer or group; save it from Tiled again");
    });
}

void Reader::readLayer(const Node& node, LayerKind kind, int parent, int depth) {
    if (map_.layers.size() == maxLayers)
        node.refuse(fmt::format("the map has over {} layers, which is the limit; merge some", maxLayers));
    LayerData layer;
    layer.kind = kind, layer.parent = parent;
    layer.name = node.text("name");
    layer.path = parent < 0 ? layer.name : map_.layers[parent].path + "/" + layer.name;
    spend(node, layer.path.size());
    layer.type = node.text("class");
    layer.visible = node.flag("visible", true);
    layer.opacity = std::clamp(node.number("opacity", 1), 0.0, 1.0);
    layer.tint = node.color("tintcolor").value_or(Color{});
    // Early versions placed an image layer by its x and y.
    const bool isImage = kind == LayerKind::Image;
    layer.offset = {node.number("offsetx", isImage ? node.number("x") : 0),
                    node.number("offsety", isImage ? node.number("y") : 0)};
    layer.parallax = {node.number("parallaxx", 1), node.number("parallaxy", 1)};
    layer.blend = blendOf(node.text("mode"));
    readProperties(node, layer.properties);
    if (kind == LayerKind::Tiles) readCells(node, layer);
    if (kind == LayerKind::Objects) {
        layer.sortsObjects = node.choice("draworder", {"topdown", "index"}) == 0;
        node.each("object", "objects", [&](const Node& object) { layer.objects.push_back(readPlacedObject(object)); });
    }
    if (isImage) {
        layer.image = readImage(node);
        layer.repeatsX = node.flag("repeatx"), layer.repeatsY = node.flag("repeaty");
    }
    const std::size_t index = map_.layers.size();
    map_.layers.push_back(std::move(layer));
    if (kind == LayerKind::Group) readLayers(node, int(index), depth + 1);
    map_.layers[index].end = map_.layers.size();
}

void Reader::findBounds(bool keepsOrigin) {
    Info& info = map_.info;
    Cell first, last{std::max(info.columns, 1) - 1, std::max(info.rows, 1) - 1};
    if (info.infinite) {
        if (map_.squareCount > 0) first = {INT_MAX, INT_MAX}, last = {INT_MIN, INT_MIN};
        for (const LayerData& layer : map_.layers)
            for (const auto& [key, square] : layer.cells.squares()) {
                const auto [column, row] = square.first;
                first = {std::min(first.column, column), std::min(first.row, row)};
                last = {std::max(last.column, column + Cells::side - 1), std::max(last.row, row + Cells::side - 1)};
            }
        info.firstColumn = first.column, info.columns = last.column - first.column + 1;
        info.firstRow = first.row, info.rows = last.row - first.row + 1;
    }
    const Rect bounds = map_.grid.boundsOf(first, last);
    info.width = bounds.width, info.height = bounds.height;
    if (!keepsOrigin) map_.grid.origin = {-bounds.x, -bounds.y};
    map_.parallaxOrigin += map_.grid.origin;
}

Map Reader::read(const std::string& path, bool keepsOrigin) {
    const Document document(path, sources_.read(path), "map");
    const Node root = document.root();
    map_.path = path;
    readGrid(root);
    map_.info.background = root.color("backgroundcolor");
    map_.info.type = root.text("class");
    readProperties(root, map_.info.properties);
    const Node origin = root.child("parallaxorigin");
    map_.parallaxOrigin = {root.number("parallaxoriginx", origin.number("x")),
                           root.number("parallaxoriginy", origin.number("y"))};
    root.each("tileset", "tilesets",
              [&](const Node& node) { addTileset(node, node.required("firstgid", 1, maxTileId)); });
    readLayers(root, -1, 0);
    findBounds(keepsOrigin);
    // The oldest files do not number their objects, and a merge of two people's changes repeats numbers.
    std::unordered_set<int> taken{0};
    int lastId = 0;
    for (const LayerData& layer : map_.layers)
        for (const SavedObject& object : layer.objects) lastId = std::max(lastId, object.id);
    for (LayerData& layer : map_.layers)
        for (SavedObject& object : layer.objects)
            if (!taken.insert(object.id).second) object.id = ++lastId;
    return std::move(map_);
}

Map readMap(const std::string& path, const Sources& sources, bool keepsOrigin) {
    return Reader(sources).read(path, keepsOrigin);
}

}  // namespace corsac::tilemap
