#pragma once

// What LÖVE's drawing calls come to, as plain data. Schedule orders it, and Playback encodes it.

#include "love/graphics/transforms.hpp"

#include <functional>
#include <variant>

namespace corsac::gfx {
class Commands;
class Stream;
}  // namespace corsac::gfx

namespace corsac::love {

// Where a call finds its vertices. Calls that are alike in this share one.
struct Geometry {
    bool isMesh = false;  // otherwise it draws Quad records
    gfx::VertexLayout layout;
    std::vector<gfx::Slice> vertices;
    gfx::Slice indices;
    gfx::IndexType indexType = gfx::IndexType::Uint16;
};

// What may differ when a call is drawn again.
struct Repeat {
    Matrix transform;
    gfx::Float4 color;
    std::uint32_t firstChoice;
};

struct Call {
    enum Set : std::uint8_t { Records, MainTextures, ShaderTextures, ShaderValues };

    gfx::Program program;
    std::array<gfx::Bindings, gfx::maxSets> bindings;
    std::shared_ptr<const Geometry> geometry;
    gfx::RenderState state;
    std::optional<gfx::PixelRect> scissor;  // in units
    Matrix transform = Affine().matrix();
    gfx::Float4 color{1, 1, 1, 1};
    float pointSize = 1;            // in units
    std::uint32_t firstChoice = 0;  // as in shaders/vertex.glsl
    bool isTextured = false;
    bool clipsEachQuad = false;                         // as in shaders/plain.vert
    std::uint32_t first = 0, count = 0, instances = 1;  // of quads, or else of indices or vertices
    std::vector<Repeat> repeats;
};

struct Clear {
    std::optional<gfx::Float4> color;
    int target = 0;  // of that colour
    std::optional<float> depth;
    std::optional<std::uint8_t> stencil;
    std::optional<gfx::PixelRect> scissor;  // in units
};

using Operation = std::variant<Call, Clear>;

// What is done between passes, such as a copy.
using Transfer = std::function<void(gfx::Commands&, gfx::Stream&)>;

// A transfer if it has one, or else a pass: on canvases if it names any, and otherwise on the screen.
struct Step {
    Transfer transfer;
    gfx::Pass canvases;
    Point units;
    Size pixels;
    std::size_t first = 0, end = 0;  // of its operations

    bool isOnScreen() const { return !transfer && canvases.colors.empty() && !canvases.depth.image.texture; }
};

// The drawing between two things that Corsac draws itself, which in a plain LÖVE game is a whole frame.
struct Piece {
    std::vector<Step> steps;
    std::vector<Operation> onScreen, onCanvases;
    Point units;  // of the screen
    Size pixels;

    // The screen's passes go here if they cannot wait for the frame, or need sRGB. It is then laid over the screen.
    gfx::Texture layer, multisampledLayer;
    bool coversScreen = false;  // the layer has been cleared all over
};

}  // namespace corsac::love
