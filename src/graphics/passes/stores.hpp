#pragma once

#include "draw2d/quad_store.hpp"
#include "draw2d/texture_store.hpp"
#include "gfx/texture_pool.hpp"
#include "gfx/uploads.hpp"
#include "passes/environments.hpp"
#include "passes/lut_store.hpp"
#include "passes/profiler.hpp"
#include "passes/retained_store.hpp"
#include "programs/programs.hpp"
#include "scene/effect_order.hpp"
#include "scene/lamp_masks.hpp"
#include "scene/light_bins.hpp"
#include "scene/look_store.hpp"
#include "scene/translucent_order.hpp"
#include "scene/triangle_order.hpp"

namespace corsac::render {

// What one renderer keeps on the GPU from frame to frame, and its working memory.
struct Stores {
    explicit Stores(const gfx::DevicePtr& device)
        : device(device), stream(device), texelStream(device), textures(device, texelStream), meshes(device, stream),
          quads(device), retained(device), images(device), luts(device, stream), look(device, stream) {}

    gfx::DevicePtr device;
    std::shared_ptr<Programs> programs = Programs::shared();
    gfx::Stream stream;
    gfx::Stream texelStream;  // whose slices may wait through several submissions
    TextureStore textures;
    gfx::Uploads uploads;  // to what raw draw calls read
    MeshStore meshes;
    QuadStore quads;
    RetainedStore retained;
    gfx::TexturePool images;
    LutStore luts;
    LookStore look;
    Environments environments;
    Profiler profiler;
    DrawList drawList;
    std::vector<std::uint32_t> valueSets;  // as in DrawList::Options
    EffectOrder effectOrder;
    TranslucentOrder translucentOrder;
    TriangleOrder triangleOrder;
    LightBins lightBins;
    LampAtlas lampAtlas;  // of the view whose shadows were drawn last
    LampMasks lampMasks;
};

}  // namespace corsac::render
