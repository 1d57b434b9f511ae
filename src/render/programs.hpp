#pragma once

#include "draw/program.hpp"

#include <corsac/gfx.hpp>

namespace corsac::render {

// The sets that the engine's shaders declare.
enum Set : std::uint8_t {
    ViewSet,      // what a view's draws share
    BatchSet,     // the textures outside the atlas, which may change with each batch
    ShaderSet,    // the values and textures of a game's shader, or of a pass that covers a picture
    InstanceSet,  // changes with each batch of instances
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
    BindSunMap,
    BindAmbientMap,
    BindBrush,
    BindSceneDepth,
    BindBackdrop
};
enum BatchBinding : std::uint8_t { BindOwnTexture, BindOwnEmissive };
enum ShaderBinding : std::uint8_t { BindShaderValues, BindFirstSlot };

// The specialisation constant that holds a draw::Blending.
inline constexpr std::size_t blendingConstant = 7;

// The programs that draw quads and meshes with one fragment stage, or with none. Each is made when it is first needed.
class SurfacePrograms {
public:
    using Code = std::span<const std::uint32_t>;

    // The code must outlast it.
    SurfacePrograms(std::string name, Code quadVertex, Code meshVertex, Code fragment)
        : name_(std::move(name)), vertex_{meshVertex, quadVertex}, fragment_(fragment) {}

    const gfx::Program& get(bool isQuads, bool shades);

private:
    std::string name_;
    std::array<Code, 2> vertex_;
    Code fragment_;
    std::array<std::array<gfx::Program, 2>, 2> made_;
};

// The engine's programs, which every Draw shares so that each pipeline is compiled once.
class Programs {
public:
    static std::shared_ptr<Programs> shared();
    Programs();

    // Of these files of shaders/, whose names must outlast it. A compute shader has no `vertex`.
    const gfx::Program& named(std::string_view vertex, std::string_view last);
    // A game's programs are kept with its shader.
    static SurfacePrograms& of(const draw::Program& shader);
    static const gfx::Program& postOf(const draw::Program& shader);

    SurfacePrograms plain, terrain;

private:
    std::map<std::string_view, gfx::Program> named_;  // by their last stages
};

}  // namespace corsac::render
