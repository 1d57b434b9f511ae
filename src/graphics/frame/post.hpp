#pragma once

#include "frame/records.hpp"

#include <corsac/post.hpp>

#include <string>

namespace corsac::draw {

#include "frame/post_flags.inc"

inline constexpr int maxPostSize = 8192;
inline constexpr std::size_t maxPaletteColors = 256;

// A look-up table as the GPU takes it: texels of four half floats.
struct ColorTable {
    // So that every 8-bit value falls on an entry.
    static constexpr int curveSize = 4 * 255 + 1;

    std::vector<std::uint64_t> curves;  // none, or `curveSize` for inputs from 0 to 1
    std::vector<std::uint64_t> lattice;
    int latticeSize = 0;
    std::array<float, 3> latticeLow{}, latticeHigh{};  // the inputs at its corners
};

// A checked corsac::Post.
struct ScenePost {
    Post options;  // with its toneMap given, and without what has no effect
    std::shared_ptr<const ColorTable> table;
    ToneMap physicalToneMap = ToneMap::Neutral;  // in the place of that one, in a physical view
};

std::shared_ptr<const ScenePost> checkedPost(const Post& post);
// What a view that is physical or has distortions is given for one frame, if it has no post-processing of its own.
const std::shared_ptr<const ScenePost>& impliedPost();

}  // namespace corsac::draw

struct corsac::Lut::State {
    std::shared_ptr<const draw::ColorTable> table;  // null once released
    std::string path;
};
