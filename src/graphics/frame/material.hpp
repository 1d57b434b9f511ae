#pragma once

// How instances are drawn, as data. See docs/materials.md.

#include "base/embedded.hpp"
#include "frame/records.hpp"

#include <corsac/draw.hpp>
#include <corsac/gfx.hpp>

namespace corsac::draw {

struct VertexFormat;

// The GLSL stages of a program, which live as long as the process. A game's shader is compiled into their text.
struct Stages {
    std::string_view vertex, fragment;  // the names of their files
    // What corsac_shaders has compiled, and the texts. Both are empty for the stages of shaders/.
    std::span<const EmbeddedFile> code, sources;
};

// Texels that never change. A renderer keeps its copy for as long as anything else holds this.
struct MaterialTexture {
    gfx::TextureOptions options;
    gfx::Sampler sampler;
    std::vector<std::byte> texels;
};

// The default is the standard surface. One that a frame holds never changes.
struct Material {
    const Stages* stages = nullptr;        // null for the standard ones that suit each mesh's vertices
    const VertexFormat* format = nullptr;  // of every mesh that those stages draw
    uint features = 0;                     // bits of its own, to which the stages are specialised
    // The `use` flags of all its instances, if it knows them. A batch of it then has its pipelines compiled even while
    // none is in sight.
    std::optional<uint> uses;

    std::optional<Cull> cull;  // in pictures; both sides cast shadows, as the roof of a cave must
    bool depthTest = true, depthWrite = true, castsShadows = true;
    bool occludes = true;  // if it casts shadows, it counts for ambient occlusion too

    // What its stages find in the set of the instances: a uniform block at binding 1, and textures from binding 2 on.
    std::vector<std::byte> values;
    std::vector<std::shared_ptr<const MaterialTexture>> textures;
    bool readsBrush = false;  // its stages call brushAt
    // After its textures, it finds what the view shows so far (passes/scene_copy.hpp), or zeros in a view with no
    // camera.
    bool readsScene = false;
};

}  // namespace corsac::draw
