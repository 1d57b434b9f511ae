#pragma once

#include "frame/frame.hpp"
#include "scene/lamp_atlas.hpp"

namespace corsac::render {

// Sorts a view's point and spot lights so that a pixel can find the few that may reach it.
//
// Each column of cells, each row of cells and each slice of depth has a mask with a bit for every light whose sphere
// touches it, and a pixel looks at the lights that are in all three of its masks. Lights are sorted by depth, so a
// slice also has the short range of words in which its mask is not zero. Unlike lists for each cell, this takes the
// same room however large the lights are.
class LightBins {
public:
    // `shown` is the part of the picture that is on the target. Fills in the `bin` uniforms. With no `atlas`, which
    // was planned for this view, its lamps have no shadows.
    void build(const draw::Frame& frame, std::uint32_t view, const draw::Optics& optics, const Rect& picture,
               const Rect& shown, const LampAtlas* atlas, ViewUniforms& uniforms);

    std::span<const LightRecord> lights() const { return lights_; }
    std::span<const LampRecord> lamps() const { return lamps_; }
    std::span<const std::uint32_t> words() const { return words_; }

private:
    struct Seen {
        LightRecord light;
        double depth, radius;
        std::array<double, 4> box;  // left, top, right, bottom, in pixels
    };

    std::vector<Seen> seen_;
    std::vector<LightRecord> lights_;
    std::vector<LampRecord> lamps_;
    std::vector<std::uint32_t> words_;
};

}  // namespace corsac::render
