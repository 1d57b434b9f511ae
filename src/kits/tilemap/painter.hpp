#pragma once

// Draws a map through retained batches, which are recorded as they come into sight.

#include "tilemap/map.hpp"

#include <corsac/assets.hpp>

#include <algorithm>
#include <limits>

namespace corsac::tilemap {

class Painter {
public:
    // `pictures` are those that the map's cutouts name.
    Painter(const Map& map, std::vector<Texture> pictures);

    // All that is visible, or that layer. `time` is in milliseconds.
    void draw(Assets& assets, Vec2 corner, std::optional<std::size_t> only, double time);
    // Of a tile that exists. It is empty if the tile has none.
    Image imageOf(int id, double time);

    void cellChanged(std::size_t layer, Cell cell);
    void objectChanged(std::size_t layer, const SavedObject& object);

private:
    // The time in which a recording is right.
    struct Span {
        bool holds(double time) const { return time >= from && time < until; }
        bool isEndless() const { return until == std::numeric_limits<double>::infinity(); }
        void narrow(const Span& other) { from = std::max(from, other.from), until = std::min(until, other.until); }

        double from = 0, until = std::numeric_limits<double>::infinity();
    };

    // How a tile with certain flips is drawn.
    struct Stamp {
        Image image;
        Placement placed;
        Span span;  // in which `image` is the right frame
    };

    // A square of slots. Where tiles overlap, each of its lines is a part of a batch, which keeps the order exact.
    // Elsewhere the still tiles are one part, and the animated ones another.
    struct Block {
        std::vector<Span> parts;  // none until it is recorded
        Span span;                // that all of them share
        std::uint64_t seenIn = 0;
    };

    struct LayerBatches {
        // Of the block with that index. One batch holds 32 levels of parts.
        int bandOf(Slot block) const { return overlaps ? block.line : block.line >> 4; }
        int partOf(Slot block, std::size_t part) const {
            return ((int(part) + (overlaps ? 0 : 2 * (block.line & 15))) << 20) + block.step;
        }
        // Batches hold floats, so each counts from a place of its own.
        Vec2 originOf(const Grid& grid, int band) const;

        bool isSurveyed = false, overlaps = false;
        Vec2 overhang;                 // the furthest that a tile reaches out of its cell's box
        std::map<Slot, Block> blocks;  // those that have tiles
        std::map<int, Batch> bands;

        Batch objects;
        std::vector<const SavedObject*> objectOrder;
        std::vector<Span> objectRuns;
    };

    struct Look {
        Look with(const Layer& layer) const;

        Vec2 offset, parallax{1, 1};
        Color color;
    };

    Image regionOf(const Cutout& cutout);
    Stamp& stampOf(Gid gid);
    void animate(Gid gid, Stamp& stamp);

    void survey(std::size_t layer);
    void noteTile(LayerBatches& batches, Gid gid);
    void drawLayers(std::size_t first, std::size_t end, const Look& outer, bool forced);
    void drawTiles(std::size_t layer, Vec2 shift);
    void recordBlock(std::size_t layer, Slot index, Block& block);
    // Those of the tiles that move, or of those that do not, or all. Gives whether it met any that move.
    bool recordTiles(const Cells& cells, Slot first, int lines, int steps, Vec2 origin, std::optional<bool> moving,
                     Span& span);
    void drawObjects(std::size_t layer, Vec2 shift);
    void recordObject(const SavedObject& object, Span& span);
    void drawImage(const LayerData& layer, Vec2 shift);
    void forgetUnseen();

    const Map& map_;
    std::vector<Texture> pictures_;
    std::vector<LayerBatches> layers_;
    std::unordered_map<Gid, Stamp> stamps_;
    std::array<std::pair<Gid, Stamp*>, 1024> recentStamps_{};
    std::size_t recordedTiles_ = 0, keptTiles_ = 0;  // now, and after the last sweep
    std::uint64_t frame_ = 0;

    // Of the call in progress.
    Assets* assets_ = nullptr;
    Draw* draw_ = nullptr;
    double time_ = 0;
    Rect sight_;
    Vec2 scroll_;
};

}  // namespace corsac::tilemap
