#pragma once

#include "frame/image.hpp"

#include <vector>

namespace corsac::retained {

using draw::uint;

// A table of paints that outlasts the frame that made it, with the textures that they show.
class Paints {
public:
    struct Texture {
        std::shared_ptr<draw::Surface> surface;
        draw::Stamp storage;  // the id of the one that the paints point into
    };

    // These two note where a paint came from, before the table is given.
    void noteImage(uint paint, const draw::Image& image, const draw::UvRect& rect, bool uvOutside);
    void noteCopy(uint from, uint to);
    void setTable(std::vector<draw::Paint> table);
    // The `count` paints from `first`, as a table of their own.
    Paints slice(uint first, uint count) const;

    std::span<const draw::Paint> table() const { return table_; }
    std::span<const Texture> textures() const { return textures_; }
    // Null if the paint shows no texture.
    const draw::Surface* surfaceOf(uint paint) const {
        return textureOf_[paint] ? textures_[textureOf_[paint] - 1].surface.get() : nullptr;
    }
    // Null unless it shows a texture outside the atlas.
    draw::Storage* ownOf(uint paint) const {
        if (!textureOf_[paint] || !(table_[paint].info & draw::paintOwn)) return nullptr;
        draw::Storage* const storage = surfaceOf(paint)->storage.get();
        return storage && !storage->own ? storage->standalone.get() : storage;
    }
    // Points the paints at the textures that it has moved, and gives the `use` flags of those paints, or 0 if there are
    // none. No texture may have been released.
    uint follow();
    std::size_t bytes() const { return table_.size() * sizeof(draw::Paint); }

    friend bool operator==(const Paints& a, const Paints& b);

private:
    // What a paint was worked out from.
    struct Source {
        uint paint;
        int x, y, width, height;
        bool isWhole;  // the image is all of its texture
        bool uvOutside;
        draw::UvRect rect;
    };

    uint numberOf(const Texture& texture);
    const Source* sourceOf(uint paint) const;

    std::vector<draw::Paint> table_;
    std::vector<uint> textureOf_;  // for each paint, its place in `textures_` from 1, or 0 for none
    std::vector<Texture> textures_;
    std::vector<Source> sources_;  // in the order of their paints, and only of textures that may move
};

}  // namespace corsac::retained
