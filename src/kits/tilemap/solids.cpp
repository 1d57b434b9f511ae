#include "tilemap/solids.hpp"

#include "base/fail.hpp"
#include "frame/numbers.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::tilemap {

namespace {

using physics2d::Points;

constexpr std::size_t maxSolidPoints = 1 << 24;

// Old maps have only strings.
std::optional<bool> markOf(const storage::Value& properties, std::initializer_list<const char*> names) {
    if (properties.isNil()) return std::nullopt;
    for (const char* name : names) {
        const storage::Value& value = properties[name];
        if (value == true || value == "true") return true;
        if (value == false || value == "false") return false;
    }
    return std::nullopt;
}

// Each layer, tile, object and collision shape has it from what holds it, unless its properties say otherwise.
struct Marks {
    Marks under(const storage::Value& properties) const {
        const std::optional<bool> own = markOf(properties, {"solid", "collides", "collidable"});
        return {own ? own : solid, markOf(properties, {"oneWay", "oneway"}).value_or(oneWay)};
    }

    std::optional<bool> solid;
    bool oneWay = false;
};

// Nothing if the options leave the layer out.
std::optional<Marks> marksOf(const Map& map, const SolidOptions& options, std::size_t index) {
    Marks marks;
    bool isNamed = false;
    std::vector<const LayerData*> holders;
    for (int at = int(index); at >= 0; at = map.layers[at].parent) holders.insert(holders.begin(), &map.layers[at]);
    for (const LayerData* layer : holders) {
        marks = marks.under(layer->properties);
        for (const std::string& name : options.layers) isNamed |= name == layer->name || name == layer->path;
    }
    if (isNamed) marks.solid = true;
    if (!isNamed && (!options.layers.empty() || marks.solid == false)) return std::nullopt;
    return marks;
}

bool isInArea(const SolidOptions& options, Vec2 point) {
    const std::optional<Rect>& area = options.area;
    return !area || (point.x >= area->x && point.x < area->x + area->width && point.y >= area->y &&
                     point.y < area->y + area->height);
}

struct Piece {
    Points points;
    bool isLine = false, oneWay = false;
    friend bool operator==(const Piece&, const Piece&) = default;
};

// A slip of the mouse leaves such a line, which cannot be seen in Tiled and is too short for a physics world.
bool isSpeck(const Points& points) {
    return std::ranges::all_of(
        points, [&](Vec2 point) { return std::hypot(point.x - points[0].x, point.y - points[0].y) < 1; });
}

void addPiece(std::vector<Piece>& pieces, ObjectShape shape, Points points, const Marks& marks) {
    const bool isLine = shape == ObjectShape::Polyline;
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (shape != ObjectShape::Text && (isLine ? !isSpeck(points) : points.size() >= 3))
        pieces.push_back({std::move(points), isLine, marks.oneWay});
}

// A tile's own collision shapes, or `whole` if it is solid and has none.
std::vector<Piece> piecesOf(const TileData& tile, const Placement& placed, const Marks& marks, Points whole) {
    std::vector<Piece> pieces;
    if (marks.solid == false) return pieces;
    if (tile.shapes.empty() && marks.solid == true) addPiece(pieces, ObjectShape::Polygon, std::move(whole), marks);
    for (const SavedObject& shape : tile.shapes) {
        const Marks own = marks.under(shape.properties);
        Points points = flatOutlineOf(shape);
        for (Vec2& point : points) point = placed.apply(point);
        if (own.solid != false) addPiece(pieces, shape.shape, std::move(points), own);
    }
    return pieces;
}

Points outlineInBox(const Grid& grid) {
    Points points = grid.outlineOf({});
    for (Vec2& point : points) point -= grid.cornerOf({});
    return points;
}

// From the corner of the cell's box.
std::vector<Piece> piecesInCell(const Map& map, Gid gid, const Marks& marks) {
    if (!gid) return {};
    const TileData& tile = map.dataOf(idOf(gid));
    return piecesOf(tile, map.placeInCell(gid), marks.under(tile.properties), outlineInBox(map.grid));
}

class SolidFinder {
public:
    SolidFinder(const char* call, const Map& map, const SolidOptions& options)
        : call_(call), map_(map), options_(options), flip_{1, options.yDown.value_or(true) ? 1.0 : -1.0},
          cellOutline_(outlineInBox(map.grid)) {}

    Solids find() {
        for (std::size_t i = 0; i < map_.layers.size(); ++i)
            if (const std::optional<Marks> marks = marksOf(map_, options_, i)) {
                addCells(map_.layers[i], *marks);
                addObjects(map_.layers[i], *marks);
            }
        solids_.outlines = merge(areas_[0]);
        solids_.oneWayOutlines = merge(areas_[1]);
        return std::move(solids_);
    }

private:
    // Whole square cells are traced, which is far quicker than merging polygons.
    struct Area {
        std::vector<Cell> cells;
        std::vector<Points> polygons;
    };

    Vec2 toWorld(Vec2 point) const { return options_.position + point * flip_ * options_.scale; }

    void add(const Piece& piece, Vec2 offset) {
        if ((pointCount_ += piece.points.size()) > maxSolidPoints)
            fail("{}: the solid shapes of '{}' have over {} points, which is the limit; pass an area", call_, map_.path,
                 maxSolidPoints);
        std::vector<Points>& lines = piece.oneWay ? solids_.oneWayLines : solids_.lines;
        Points& points = (piece.isLine ? lines : areas_[piece.oneWay].polygons).emplace_back(piece.points);
        for (Vec2& point : points) point = toWorld(point + offset);
    }

    void addCells(const LayerData& layer, const Marks& marks) {
        const Vec2 offset = map_.offsetOf(layer);
        const bool traces = map_.grid.orientation == Orientation::Orthogonal && offset == Vec2{};
        std::vector<const Cells::Square*> squares;
        for (const auto& [key, square] : layer.cells.squares()) squares.push_back(&square);
        std::ranges::sort(squares, {}, [](const Cells::Square* square) { return Cells::keyOf(square->first); });
        std::unordered_map<Gid, std::pair<std::vector<Piece>, bool>> known;
        for (const Cells::Square* square : squares) {
            if (!mayReachArea(*square, offset)) continue;
            for (int i = 0; i < Cells::side * Cells::side; ++i) {
                const Gid gid = square->gids[i];
                if (!gid) continue;
                const auto [entry, isNew] = known.try_emplace(gid);
                auto& [pieces, isWhole] = entry->second;
                if (isNew) {
                    pieces = piecesInCell(map_, gid, marks);
                    isWhole = traces && pieces.size() == 1 && !pieces[0].isLine &&
                              std::ranges::is_permutation(pieces[0].points, cellOutline_);
                }
                const Cell cell{square->first.column + i % Cells::side, square->first.row + i / Cells::side};
                if (pieces.empty() || (options_.area && !isInArea(options_, map_.grid.centerOf(cell) + offset)))
                    continue;
                if (isWhole)
                    areas_[pieces[0].oneWay].cells.push_back(cell);
                else
                    for (const Piece& piece : pieces) add(piece, map_.grid.cornerOf(cell) + offset);
            }
        }
    }

    bool mayReachArea(const Cells::Square& square, Vec2 offset) const {
        if (!options_.area) return true;
        const Cell first = square.first;
        const Rect box = map_.grid.boundsOf(first, {first.column + Cells::side - 1, first.row + Cells::side - 1});
        const Rect& area = *options_.area;
        const Vec2 way = Vec2{box.x - area.x, box.y - area.y} + offset;
        return way.x < area.width && way.y < area.height && -way.x < box.width && -way.y < box.height;
    }

    void addObjects(const LayerData& layer, const Marks& ofLayer) {
        for (const SavedObject& object : layer.objects) {
            const Marks marks = ofLayer.under(object.properties);
            std::vector<Piece> pieces;
            if (object.gid)
                pieces =
                    piecesOf(map_.dataOf(idOf(object.gid)), map_.placeObject(object), marks, map_.outlineOf(object));
            else if (marks.solid == true)
                addPiece(pieces, object.shape, map_.outlineOf(object), marks);
            if (options_.area && !pieces.empty()) {
                const Object seen = map_.describe(layer, object);
                if (!isInArea(options_, {seen.centerX, seen.centerY})) continue;
            }
            for (const Piece& piece : pieces) add(piece, map_.offsetOf(layer));
        }
    }

    std::vector<Points> merge(Area& area) {
        physics2d::AreaOptions merged{.tileSize = map_.grid.cellSize() * options_.scale, .yDown = flip_.y > 0};
        if (!area.cells.empty()) {
            const auto [left, right] = std::ranges::minmax(area.cells, {}, &Cell::column);
            const auto [top, bottom] = std::ranges::minmax(area.cells, {}, &Cell::row);
            const std::int64_t columns = right.column - left.column + 1, rows = bottom.row - top.row + 1;
            if (columns * rows > 256 * std::ssize(area.cells)) {
                // The islands of an infinite map can be any distance apart.
                for (const Cell cell : area.cells)
                    add({cellOutline_, false, &area != areas_.data()}, map_.grid.cornerOf(cell));
            } else {
                merged.rows.assign(rows, std::string(columns, ' '));
                for (const Cell cell : area.cells) merged.rows[cell.row - top.row][cell.column - left.column] = '#';
                merged.origin = toWorld(map_.grid.cornerOf({left.column, merged.yDown ? top.row : bottom.row + 1}));
            }
        }
        merged.polygons = std::move(area.polygons);
        return physics2d::outlines(merged);
    }

    const char* call_;
    const Map& map_;
    const SolidOptions& options_;
    Vec2 flip_;
    Points cellOutline_;
    std::array<Area, 2> areas_;  // the second is one-way
    Solids solids_;
    std::size_t pointCount_ = 0;
};

}  // namespace

Solids solidsOf(const char* call, const Map& map, const SolidOptions& options) {
    for (const std::string& name : options.layers) map.findLayer(call, name);
    draw::requireUsable(call, "position.x position.y", options.position.x, options.position.y);
    draw::requirePositive(call, "scale", options.scale);
    if (const std::optional<Rect>& area = options.area)
        draw::requireUsable(call, "area.x area.y area.width area.height", area->x, area->y, area->width, area->height);
    return SolidFinder(call, map, options).find();
}

bool marksSolids(const Map& map) {
    const auto isMarked = [](const auto& thing) { return Marks().under(thing.properties).solid == true; };
    for (const Tileset& tileset : map.tilesets)
        for (const auto& [index, tile] : tileset.tiles)
            if (!tile.shapes.empty() || isMarked(tile)) return true;
    return std::ranges::any_of(map.layers, [&](const LayerData& layer) {
        return isMarked(layer) || std::ranges::any_of(layer.objects, isMarked);
    });
}

bool holdsSolids(const Map& map, const SolidOptions& options, std::size_t layer) {
    for (std::size_t i = layer; i < map.layers[layer].end; ++i)
        if (map.layers[i].kind <= LayerKind::Objects && marksOf(map, options, i)) return true;
    return false;
}

bool changesSolids(const Map& map, const SolidOptions& options, std::size_t layer, Cell cell, Gid before, Gid after) {
    if (!isInArea(options, map.grid.centerOf(cell) + map.offsetOf(map.layers[layer]))) return false;
    const std::optional<Marks> marks = marksOf(map, options, layer);
    return marks && piecesInCell(map, before, *marks) != piecesInCell(map, after, *marks);
}

}  // namespace corsac::tilemap
