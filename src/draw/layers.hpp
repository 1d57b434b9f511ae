#pragma once

#include "draw/image.hpp"

#include <map>

namespace corsac::draw {

// The numbers by which lupa's games name textures.
class Layers {
public:
    // Numbers count up from 0. Only one that tiles can name is used again, after its texture is released.
    void add(const std::shared_ptr<Image>& whole);
    // Keeps the texture until it is released, since a number may be all that the game has of it.
    void pin(const Surface& surface);
    void remove(const Surface& surface);

    // Null if there is none.
    std::shared_ptr<Image> find(int layer) const;
    int count() const { return next_; }

private:
    struct Entry {
        std::weak_ptr<Image> image;
        std::shared_ptr<Image> pinned;
    };

    std::map<int, Entry> entries_;
    std::size_t sweepAt_ = 256;
    std::uint64_t releasedTiles_ = 0;
    int next_ = 0;
};

}  // namespace corsac::draw
