#pragma once

// Maps of the Tiled editor, which Assets::tilemap loads and Draw::tilemap draws. See docs/tilemaps.md.
//
// Positions are in pixels from the map's top left corner, with y down. Columns and rows count from 0, as in Tiled. A
// layer is named by its own name, or with those of its groups, as in "cave/walls".

#include <corsac/math.hpp>
#include <corsac/physics2d.hpp>
#include <corsac/texture.hpp>
#include <corsac/value.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace corsac {

struct TilemapOptions {
    Filter filter = Filter::Linear;  ///< of its images
    bool keepOrigin = false;  ///< positions count from Tiled's own origin, wherever an infinite map's corner may be
};

namespace tilemap {

struct State;

enum class Orientation : std::uint8_t { Orthogonal, Isometric, Staggered, Hexagonal };
enum class LayerKind : std::uint8_t { Tiles, Objects, Image, Group };
enum class ObjectShape : std::uint8_t { Rectangle, Ellipse, Capsule, Point, Polygon, Polyline, Text, Tile };

struct Info {
    Orientation orientation = Orientation::Orthogonal;
    double width = 0, height = 0;  ///< in pixels
    int tileWidth = 0, tileHeight = 0;
    int columns = 0, rows = 0;
    int firstColumn = 0, firstRow = 0;  ///< 0 unless it is infinite
    bool infinite = false;
    std::optional<Color> background;  ///< which is not drawn
    std::string type;
    storage::Value properties;
};

/// Its look is its own, before its groups' is applied.
struct Layer {
    std::string name, path, type;
    LayerKind kind = LayerKind::Tiles;
    bool visible = true;
    double opacity = 1;
    Color tint;
    Vec2 offset, parallax{1, 1};
    storage::Value properties;
};

struct LayerChanges {
    std::optional<bool> visible;
    std::optional<double> opacity;
    std::optional<Color> tint;
    std::optional<Vec2> offset, parallax;
};

/// The diagonal flip comes first. On a hexagonal map it turns a tile by 60 degrees instead.
struct Flips {
    bool flipX = false, flipY = false, flipDiagonal = false;
    bool turn120 = false;  ///< only on a hexagonal map
};

struct PlacedTile : Flips {
    int id = 0;  ///< Tiled's global id, or 0 for none
};

struct Tile {
    std::string tileset;
    int index = 0;  ///< in its tileset, where Tiled calls it the id
    std::string type;
    storage::Value properties;
};

struct Cell {
    int column = 0, row = 0;
};

/// It has what its template and its tile give it. Its positions include its layer's offset.
struct Object : Flips {
    int id = 0;
    std::string name, type, layer;
    ObjectShape shape = ObjectShape::Rectangle;
    double x = 0, y = 0;              ///< what it turns about: its top left, or as a rule a tile's bottom left
    double centerX = 0, centerY = 0;  ///< the middle of its shape
    double width = 0, height = 0;
    double angle = 0;  ///< clockwise, in radians
    bool visible = true;
    int tile = 0;  ///< a global id, or 0
    std::string text;
    std::vector<Vec2> points;  ///< its outline on the map, whatever its shape
    storage::Value properties;
};

/// An object has to fit each part that is given.
struct ObjectFilter {
    std::optional<std::string> type, name, layer;
    std::optional<int> id;
};

/// What is solid, and where it lies in a world.
struct SolidOptions {
    /// All in these layers and groups is solid. With none, tiles' own collision shapes are, and so are the layers,
    /// tiles and objects that have a true property called "solid", "collides" or "collidable".
    std::vector<std::string> layers;
    std::optional<Rect> area;   ///< only the cells and objects whose middle is in this part of the map
    Vec2 position;              ///< of the map's top left corner
    double scale = 1;           ///< the world's units in a pixel
    std::optional<bool> yDown;  ///< true, unless it is for a physics world whose gravity points towards -Y
};

/// The rest are as in physics2d::BodyOptions.
struct ColliderOptions : SolidOptions {
    std::optional<double> friction, bounce;
    std::optional<bool> sensor;
    std::optional<std::string> layer;
};

}  // namespace tilemap

/// Copies refer to the same map.
class Tilemap {
public:
    Tilemap() = default;
    explicit Tilemap(std::shared_ptr<tilemap::State> data) : data_(std::move(data)) {}

    /// False for a default-constructed map and once it is released.
    explicit operator bool() const;
    const tilemap::Info& info() const;
    /// Advances its animated tiles, and brings its colliders up to date.
    void update(double dt);

    /// From the bottom up, with each group before what it holds.
    std::vector<tilemap::Layer> layers() const;
    tilemap::Layer layer(std::string_view name) const;
    void setLayer(std::string_view name, const tilemap::LayerChanges& changes);

    /// Outside the map there is none.
    tilemap::PlacedTile tile(std::string_view layer, int column, int row) const;
    /// The id 0 empties the cell.
    void setTile(std::string_view layer, int column, int row, int id, const tilemap::Flips& flips = {});
    /// The global id of a tileset's tile.
    int tileId(std::string_view tileset, int index) const;
    tilemap::Tile tileInfo(int id) const;
    /// For Draw::sprite. An animated tile gives its current frame.
    Image tileImage(int id) const;
    tilemap::Cell cellAt(double x, double y) const;
    Vec2 cellCenter(int column, int row) const;

    /// In the order of the file.
    std::vector<tilemap::Object> objects(const tilemap::ObjectFilter& filter = {}) const;
    /// The first that fits.
    std::optional<tilemap::Object> object(const tilemap::ObjectFilter& filter) const;
    void setObjectVisible(int id, bool visible);

    /// Makes one static body of all that is solid, with no seams. Its shapes follow later changes to the map.
    physics2d::Body addColliders(physics2d::World& world, const tilemap::ColliderOptions& options = {});
    /// The borders of the solid area, as physics2d::outlines gives them, without lines and one-way platforms.
    std::vector<physics2d::Points> outlines(const tilemap::SolidOptions& options = {}) const;

    /// Gives the memory back now. Any later use, through any copy, is an error.
    void release();

    /// For the engine's own use.
    const std::shared_ptr<tilemap::State>& data() const { return data_; }
    std::size_t bytes() const;

private:
    std::shared_ptr<tilemap::State> data_;
};

}  // namespace corsac
