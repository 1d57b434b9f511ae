#pragma once

// What physical shading adds to a view's lighting.

#include "frame/view.hpp"

namespace corsac::draw {

// A panorama as the GPU takes it: texels of four half floats.
struct PanoramaImage {
    int width = 0, height = 0;
    std::vector<std::uint64_t> texels;
    double scale = 1;  // of those texels, since a sun may be too bright for a half float
    Stamp id = 0;      // 0 until the game's thread has it
};

// Checks it, and makes linear the colours of `scene`, which has all else.
void addPhysical(const Lighting& lighting, SceneLighting& scene);

// What a lamp of that colour gives in this lighting.
Color radianceOf(const SceneLighting& lighting, const Color& color);
std::array<float, 3> radianceOf(const SceneLighting& lighting, const PointLight& light);

// Whether the view's scene is drawn into a buffer of linear light, which post-processing then tone maps.
inline bool hasLinearLayer(const View& view) { return view.setup.lighting.physical && view.setup.post; }

// Whether the colours that it shows as they are given have to be raised, to make up for its tone map.
bool keepsColors(const View& view);

}  // namespace corsac::draw

struct corsac::Panorama::State {
    std::shared_ptr<draw::PanoramaImage> image;  // null once released
    std::string path;
};
