#pragma once

#include "scene/recorder.hpp"

#include <functional>
#include <map>

namespace corsac::lupa {

// The numbers by which lupa's games name textures, in setTexture and in the tiles of a mesh.
class Layers final : public draw::TileSource {
public:
    // Gives storage in the atlas that shows a surface, as tiles need: its own, or a reduced copy.
    using AtlasCopy = std::function<std::shared_ptr<draw::Storage>(const draw::Surface&)>;
    explicit Layers(AtlasCopy atlasCopy) : atlasCopy_(std::move(atlasCopy)) {}

    // Numbers count up from 0. Only one that tiles can name is used again, after its texture is released.
    void add(const std::shared_ptr<draw::Image>& whole);
    // Keeps the texture until it is released, since a number may be all that the game has of it.
    void pin(const draw::Surface& surface);
    void remove(const draw::Surface& surface);

    // Call after a texture's pixels have changed or it has been released.
    void textureChanged(const draw::Surface& surface);

    // Selects the texture of a layer, or none for -1.
    void select(draw::Context& context, int layer) const;
    draw::uint addTiles(draw::Context& context, const char* call, std::uint64_t layers) override;
    // Adds the layers that were made after a mesh named them. Call it before the frame ends.
    void endFrame(draw::Context& context);
    // Refuses the tiles of that frame whose layers were never made. Call it after the frame has ended.
    void checkTiles(const draw::Context& context) const;

private:
    struct Entry {
        std::weak_ptr<draw::Image> image;
        std::shared_ptr<draw::Image> pinned;
    };

    // Null if there is none.
    std::shared_ptr<draw::Image> find(int layer) const;
    void addMissingTiles(draw::Context& context, std::uint64_t layers);

    AtlasCopy atlasCopy_;
    std::map<int, Entry> entries_;
    std::size_t sweepAt_ = 256;
    std::uint64_t releasedTiles_ = 0;
    int next_ = 0;

    // The layers whose paints that frame has, and those that its meshes have named.
    draw::Stamp frame_ = 0;
    std::uint64_t added_ = 0, wanted_ = 0;
    std::array<draw::uint, draw::tileLayers> uses_{};
};

}  // namespace corsac::lupa
