#pragma once

// What the renderer works out for shaders. shaders/records.glsl and shaders/mesh.vert have the same layouts.

#include "draw/geometry.hpp"
#include "draw/limits.hpp"

namespace corsac::render {

using Float3 = std::array<float, 3>;
using Float4 = std::array<float, 4>;
using Float4x4 = std::array<float, 16>;

struct PartRecord {
    draw::Packing packing;
    std::uint32_t colors, skin, firstJoint, uses;
};

struct InstanceRecord {
    draw::Matrix3x4 rows;
    std::uint32_t color, style, part, unused;
};

struct LightRecord {
    Float4 vector, color;
};

struct ViewUniforms {
    Float3 eye;
    float fogNear;
    Float3 forward;
    float fogPerUnit;
    Float3 ambient;
    std::int32_t lightCount;
    Float3 fogColor;
    std::int32_t caster;
    Float3 origin;
    float edgeMargin;
    std::array<float, 2> halfTarget;
    std::uint32_t isCanvas;
    std::int32_t cascadeCount;
    std::array<LightRecord, draw::maxLights> lights;
    std::array<Float4x4, 4> toShadow;
    Float4 shadowSplits, shadowFades, shadowOffsets;
    float shadowSpacing, shadowBias;
    std::uint32_t binWords, binRows;
    Float4 binDepthAxis;
    std::array<float, 2> binCorner;
    std::uint32_t binSlices, binRanges;
};

static_assert(sizeof(PartRecord) == 48 && sizeof(InstanceRecord) == 64 && sizeof(ViewUniforms) % 16 == 0);

}  // namespace corsac::render
