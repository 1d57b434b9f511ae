#pragma once

#include "frame/frame.hpp"

#include <corsac/gfx.hpp>

#include <tuple>

namespace corsac::render {

// The sets that the engine's shaders declare.
enum Set : std::uint8_t {
    ViewSet,      // what a view's draws share
    BatchSet,     // the textures outside the atlas, which may change with each batch
    ShaderSet,    // the values and textures of a game's shader, or of a pass that covers a picture
    InstanceSet,  // changes with each batch of instances, or of quads that have spans
};

enum ViewBinding : std::uint8_t {
    BindView,
    BindQuads,  // or effects
    BindPaints,
    BindParts,
    BindExtras,
    BindJoints,
    BindPointLights,
    BindLightBins,
    BindAtlas,
    BindShadowMap,
    BindSunMap,      // in a physical view, what its surfaces mirror
    BindAmbientMap,  // and what lights matte ones
    BindBrush,
    BindSceneDepth,
    BindBackdrop,
    BindTilePages,
    BindLamps,
    BindLampAtlas,
    BindOcclusion
};
enum BatchBinding : std::uint8_t { BindOwnTexture, BindOwnEmissive, BindFirstMap };
enum MixedBatchBinding : std::uint8_t { BindMoreTextures = 1, BindSlots };
enum ShaderBinding : std::uint8_t { BindShaderValues, BindFirstSlot };
enum InstanceBinding : std::uint8_t { BindInstances, BindMaterialValues, BindFirstMaterialTexture };
// In that set too, for a retained batch. The first is of its quads' placements, or of its chunks of instances.
enum RetainedBinding : std::uint8_t { BindRetainedPlacements = 8, BindRetainedQuads, BindRetainedPaints };

// What a program is specialised to. The first six are its constants 0 to 5, the blending is 7, and the slots 6.
struct Variant {
    std::uint32_t uses = 0;        // `use` flags; with useBlending it blends
    std::uint32_t choice = 0;      // whatever its own stages declare
    std::uint32_t view = 0;        // `view` flags
    std::uint32_t features = 0;    // of its material
    std::uint32_t attributes = 0;  // VertexFormat::given
    std::uint32_t pass = 0;        // `pass` flags
    draw::Blending blending = draw::Blending::Over;
    std::uint32_t batchSlots = 0;  // in use, for mixedQuadStages
    std::uint32_t valueSets = 0;   // as in Programs::of
};

// The standard surface, for quads, packed vertices and those with a format of their own.
inline constexpr draw::Stages quadStages{"quad.vert", "surface.frag"}, meshStages{"mesh.vert", "surface.frag"},
    formatStages{"format.vert", "surface.frag"};
// For a batch of quads that isMixed.
inline constexpr draw::Stages mixedQuadStages{"quad_mixed.vert", "surface_mixed.frag"};
// For a game's `post` function, which the vertex stage knows nothing of.
inline constexpr draw::Stages postStages{"screen.vert", "game_post.glsl"};

// The engine's programs, which every Draw shares so that each pipeline is compiled once. Each is made when it is first
// needed.
class Programs {
public:
    static std::shared_ptr<Programs> shared();

    // Of these files of shaders/, whose names must outlast it. A compute shader has no `vertex`.
    const gfx::Program& named(std::string_view vertex, std::string_view last);
    // With a game's shader in the stages, if there is one. Unless it `shades`, it has no fragment stage. With
    // `valueSets`, the shader's block of uniforms is an array of that many, as in glsl::withValueSets.
    const gfx::Program& of(const draw::Stages& stages, const draw::Program* shader, bool shades,
                           std::uint32_t valueSets = 0);
    static const gfx::Program& postOf(const draw::Program& shader);

private:
    using Made = std::map<std::tuple<const draw::Stages*, bool, std::uint32_t>, gfx::Program>;

    // A game's programs are kept with its shader.
    static Made& madeOf(const draw::Program& shader);

    std::map<std::string_view, gfx::Program> named_;  // by their last stages
    Made plain_;
};

}  // namespace corsac::render
