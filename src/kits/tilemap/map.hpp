#pragma once

// A map as plain data, which needs no Draw.

#include "tilemap/cells.hpp"
#include "tilemap/grid.hpp"

#include <corsac/draw.hpp>
#include <corsac/font.hpp>

#include <map>

namespace corsac::tilemap {

// A part of one of the map's pictures, which are numbered by whoever loads them.
struct Cutout {
    int picture = -1;  // or none
    int x = 0, y = 0, width = 0, height = 0;
};

// An object as it was saved, before its tile, its layer and the grid have had their say.
struct SavedObject {
    int id = 0;
    std::string name, type;
    ObjectShape shape = ObjectShape::Rectangle;
    Vec2 position, size;
    double angle = 0, opacity = 1;
    bool visible = true;
    Gid gid = 0;
    std::vector<Vec2> points;  // from `position`
    storage::Value properties;

    std::string text;
    Color textColor{0, 0, 0};
    double textSize = 16;
    bool wraps = false;
    Align align = Align::Left;
    VAlign valign = VAlign::Top;
};

// What a tileset says of one of its tiles.
struct TileData {
    struct Frame {
        int index = 0;
        double end = 0;  // in milliseconds from the animation's start
    };

    std::string type;
    storage::Value properties;
    Cutout cutout;  // in a collection of images
    std::vector<Frame> frames;
    std::vector<SavedObject> shapes;
};

struct Tileset {
    bool has(int index) const { return sheet.picture >= 0 ? index < count : tiles.contains(index); }
    // An empty one if the tileset says nothing of it.
    const TileData& dataOf(int index) const;
    Cutout cutoutOf(int index) const;

    std::string name, path;  // it has a path if it has a file of its own
    int firstId = 1;
    int count = 0;  // one more than its last index
    Cutout sheet;   // the first tile of its one image
    int columns = 1, spacing = 0;
    Vec2 offset;
    std::optional<Vec2> alignment;  // of its objects: the point that they are placed by, in shares of their size
    bool fitsGrid = false, keepsAspect = false;
    std::map<int, TileData> tiles;
};

struct LayerData : Layer {
    int parent = -1;
    std::size_t end = 0;  // the first layer after it that it does not hold
    std::optional<Blend> blend;
    Cells cells;
    std::vector<SavedObject> objects;
    bool sortsObjects = true;
    Cutout image;
    bool repeatsX = false, repeatsY = false;
};

// Where a tile's image goes. It is scaled about its centre, and then turned.
struct Placement {
    // Of a point in the image.
    Vec2 apply(Vec2 point) const;
    // Makes an image of that size cover the same area.
    void resize(Vec2 size) { scale = scale * imageSize / size, imageSize = size; }

    Vec2 center, imageSize, scale{1, 1};
    double angle = 0;
};

struct Map {
    // Null if no tileset has that tile.
    const Tileset* tilesetOf(int id) const;
    // Of one that exists.
    const TileData& dataOf(int id) const;
    // Throws, naming the layers that there are.
    std::size_t findLayer(const char* call, std::string_view name) const;
    // With those of its groups.
    Vec2 offsetOf(const LayerData& layer) const;

    // These leave out the layer's offset. A cell's counts from the corner of its box.
    Placement placeInCell(Gid gid) const;
    Placement placeObject(const SavedObject& object) const;
    std::vector<Vec2> outlineOf(const SavedObject& object) const;
    // As a game sees it.
    Object describe(const LayerData& layer, const SavedObject& object) const;

    std::string path;
    Info info;
    Grid grid;
    Vec2 parallaxOrigin;
    std::vector<Tileset> tilesets;  // by `firstId`
    std::vector<LayerData> layers;  // as Tilemap::layers lists them
    std::int64_t squareCount = 0;   // of all their cells
};

// The outline of a shape in coordinates that are not projected, as a tile's collision shapes are.
std::vector<Vec2> flatOutlineOf(const SavedObject& object);

}  // namespace corsac::tilemap
