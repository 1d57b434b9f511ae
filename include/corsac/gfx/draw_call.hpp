#pragma once

// Render state, passes, and the calls that run a program.

#include <corsac/gfx/program.hpp>

#include <cstring>
#include <type_traits>

namespace corsac::gfx {

inline constexpr int maxTargets = 8;

using Float4 = std::array<float, 4>;

/// `Source` is what the fragment stage writes, `Target` is what is there already, and `Constant` is
/// RenderState::blendConstant.
enum class BlendFactor : std::uint8_t {
    Zero,
    One,
    SourceColor,
    OneMinusSourceColor,
    TargetColor,
    OneMinusTargetColor,
    SourceAlpha,
    OneMinusSourceAlpha,
    TargetAlpha,
    OneMinusTargetAlpha,
    ConstantColor,
    OneMinusConstantColor,
    ConstantAlpha,
    OneMinusConstantAlpha,
    SourceAlphaSaturated
};

/// `Subtract` takes the target from the source. `Min` and `Max` ignore the factors.
enum class BlendOp : std::uint8_t { Add, Subtract, ReverseSubtract, Min, Max };

struct BlendEquation {
    BlendFactor source = BlendFactor::One, target = BlendFactor::Zero;
    BlendOp op = BlendOp::Add;
    friend bool operator==(const BlendEquation&, const BlendEquation&) = default;
};

/// The default replaces the target.
struct BlendState {
    BlendEquation color, alpha;
    friend bool operator==(const BlendState&, const BlendState&) = default;
};

/// Lays colours that are multiplied by their alpha over the target.
inline constexpr BlendState blendOver{{BlendFactor::One, BlendFactor::OneMinusSourceAlpha},
                                      {BlendFactor::One, BlendFactor::OneMinusSourceAlpha}};

struct ColorMask {
    bool r = true, g = true, b = true, a = true;
    friend bool operator==(const ColorMask&, const ColorMask&) = default;
};

enum class StencilOp : std::uint8_t { Keep, Zero, Replace, Increment, Decrement, Invert, IncrementWrap, DecrementWrap };

/// The default neither tests nor writes.
struct StencilState {
    Compare test = Compare::Always;  ///< of the reference against the stored value
    StencilOp onPass = StencilOp::Keep, onFail = StencilOp::Keep, onDepthFail = StencilOp::Keep;
    std::uint8_t reference = 0, readMask = 255, writeMask = 255;

    bool writes() const {
        return onPass != StencilOp::Keep || onFail != StencilOp::Keep || onDepthFail != StencilOp::Keep;
    }
    bool isUsed() const { return test != Compare::Always || writes(); }
    friend bool operator==(const StencilState&, const StencilState&) = default;
};

/// Lines are one pixel wide. For `Points`, the vertex stage sets `gl_PointSize`.
enum class Topology : std::uint8_t { Points, Lines, LineStrip, Triangles, TriangleStrip, TriangleFan };
enum class Cull : std::uint8_t { None, Front, Back };
/// As a triangle's corners run in the picture.
enum class Winding : std::uint8_t { CounterClockwise, Clockwise };

/// The default draws both sides of triangles over what is there, with no test.
struct RenderState {
    // Each new combination of these five compiles a pipeline. The rest are free to change.
    Topology topology = Topology::Triangles;
    BlendState blend;  ///< for every colour target
    ColorMask colorMask;
    bool wireframe = false;
    bool alphaToCoverage = false;

    Cull cull = Cull::None;
    Winding front = Winding::CounterClockwise;
    Compare depthTest = Compare::Always;
    bool depthWrite = false;
    StencilState stencil;
    std::optional<StencilState> backStencil;  ///< for back faces, if theirs differs
    float depthBias = 0, depthSlopeBias = 0;  ///< in the least steps of depth, and in a triangle's slope for one pixel
    Float4 blendConstant{};

    bool usesDepth() const { return depthTest != Compare::Always || depthWrite; }
    bool usesStencil() const { return stencil.isUsed() || (backStencil && backStencil->isUsed()); }
    friend bool operator==(const RenderState&, const RenderState&) = default;
};

/// What a target holds when its pass begins. `Discard` is for a pass that writes every pixel.
enum class Load : std::uint8_t { Keep, Clear, Discard };

/// One layer of one mip level.
struct TargetImage {
    Texture texture;
    int layer = 0, level = 0;
};

struct ColorTarget {
    TargetImage image;
    Load load = Load::Keep;
    Float4 clear{};
    TargetImage resolve;  ///< if there is one, it gets the mean of each pixel's samples when the pass ends
};

struct DepthTarget {
    TargetImage image;
    Load load = Load::Keep;
    float clear = 0;
    std::uint8_t clearStencil = 0;
    bool readOnly = false;  ///< the pass's shaders may then sample it
};

/// What a run of draw calls draws into. All its targets have one size and one count of samples.
struct Pass {
    std::vector<ColorTarget> colors;  ///< by the location of the fragment stage's output
    DepthTarget depth;
};

/// All that a pipeline needs to know of a pass.
struct TargetFormats {
    std::array<Format, maxTargets> colors{};
    Format depth = Format::None;
    std::uint8_t samples = 1;
    friend bool operator==(const TargetFormats&, const TargetFormats&) = default;
};

/// The bytes of a program's `push_constant` block.
struct PushConstants {
    template <class Values>
    void set(const Values& values) {
        static_assert(std::is_trivially_copyable_v<Values> && sizeof values <= maxPushBytes);
        std::memcpy(bytes.data(), &values, sizeof values);
    }

    std::array<std::byte, maxPushBytes> bytes{};
};

enum class IndexType : std::uint8_t { Uint16, Uint32 };

/// The records of an indirect call with no indices, and of one with them.
struct IndirectDraw {
    std::uint32_t count, instances, first, firstInstance;
};
struct IndexedIndirectDraw {
    std::uint32_t count, instances, first;
    std::int32_t baseVertex;
    std::uint32_t firstInstance;
};

/// Everything that one draw depends on, but for its pass. Clip space has y down, and depth from 0 to 1.
struct DrawCall {
    Program program;
    Constants constants{};
    RenderState state;
    std::array<Bindings, maxSets> bindings;  ///< by set
    PushConstants push;

    VertexLayout layout;
    std::array<Slice, maxVertexBuffers> vertices;
    Slice indices;  ///< with none, vertices are taken in order; an indirect call's start where their buffer does
    IndexType indexType = IndexType::Uint32;

    std::uint32_t count = 0, first = 0;  ///< of the indices if there are any, or else of the vertices
    std::int32_t baseVertex = 0;         ///< added to each index
    std::uint32_t instances = 1, firstInstance = 0;
    Slice indirect;  ///< records that take the place of those five numbers, each of which is drawn

    std::optional<PixelRect> viewport, scissor;  ///< by default, the whole target
};

/// One run of a compute program.
struct Dispatch {
    Program program;
    Constants constants{};
    std::array<Bindings, maxSets> bindings;
    PushConstants push;
    std::array<std::uint32_t, 3> groups{1, 1, 1};
    Slice indirect;  ///< three numbers that take the place of `groups`
};

}  // namespace corsac::gfx
