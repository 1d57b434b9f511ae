#pragma once

// What the renderer works out for shaders. shaders/records.glsl and shaders/instances.glsl have the same layouts.

#include "frame/geometry.hpp"
#include "frame/limits.hpp"

namespace corsac::render {

using Float3 = std::array<float, 3>;
using Float4 = std::array<float, 4>;
using Float3x3 = std::array<Float4, 3>;
using Float4x4 = std::array<float, 16>;

template <class Values>
std::span<const std::byte> bytesOf(const Values& values) {
    return std::as_bytes(std::span(&values, 1));
}

struct alignas(16) PartRecord {
    draw::Packing packing;
    std::uint32_t colors, skin, firstJoint, uses;
    std::uint32_t fringes, firstFringeVertex;
    float fringePerDistance;
    std::uint32_t tangents, secondUvs;
    std::uint32_t morphs, firstWeight, weightCount;
};

struct InstanceRecord {
    draw::Matrix3x4 rows;
    std::uint32_t color, style, part, valueSet;
};

struct EffectRecord {
    Float3 position;
    float width;
    Float3 shape;
    std::uint32_t color, style;
};

struct LightRecord {
    Float4 vector, color;
};

// shaders/lamps.glsl says what these hold.
struct LampShadowRecord {
    Float3 right;
    float strength;
    Float3 up;
    float clearance;
    float spacing, offset, edge;
    std::uint32_t isCube;
    std::array<Float4, 6> tiles;
};

struct LampRecord {
    Float3 axis;
    float chord, perChord;
    std::uint32_t inverseSquare;
    alignas(16) LampShadowRecord shadow;
};

struct ShadowUniforms {
    std::array<Float4x4, 4> toMap;
    Float4 splits, fades, offsets;
    float spacing, bias;
    std::int32_t count, firstLayer;
};

struct LookUniforms {
    Float3 toSun;
    float curvature;
    Float3 nearSun;
    float fogCurve;
    Float3 farSun;
    float unused;
    Float3 nearAway;
    float sunCells;
    Float3 farAway;
    float ambientCells;
    Float3 middle;
    std::uint32_t hasSky;
    Float3 zenith;
    float sunRadius;
    Float3 glow;
    float clouds;
    Float3 sun;
    float drift;
    alignas(16) Float3 moon, stars, cloudLight, cloudShade, right, up;
    alignas(16) Float4 viewPoint, depthTerms;
    Float3x3 toSunMap, toAmbientMap, toStars;
};

struct PhysicalUniforms {
    std::array<float, 2> turn;
    float intensity, blur, exposure;
    std::uint32_t keepsColors;
    std::array<float, 2> unused;
};

struct ViewUniforms {
    Float4 unread;  // shaders/records.glsl says why
    Float3 eye;
    float fogNear;
    Float3 forward;
    float fogPerUnit;
    Float3 ambient;
    std::int32_t lightCount;
    Float3 fogColor;
    std::int32_t secondCaster;
    Float3 origin;
    float edgeMargin;
    std::array<float, 2> halfTarget;
    std::uint32_t isCanvas;
    alignas(16) LightRecord sun;
    std::array<LightRecord, draw::maxLights> lights;
    std::array<ShadowUniforms, 2> shadows;
    std::uint32_t binWords, binRows;
    alignas(16) Float4 binDepthAxis;
    std::array<float, 2> binCorner;
    std::uint32_t binSlices, binRanges;
    LookUniforms look;
    Float4 occlusion;
    PhysicalUniforms physical;
};

static_assert(sizeof(PartRecord) == 80 && sizeof(InstanceRecord) == 64 && sizeof(ViewUniforms) % 16 == 0);

}  // namespace corsac::render
