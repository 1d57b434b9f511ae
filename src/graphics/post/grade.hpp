#pragma once

#include "frame/post.hpp"
#include "scene/uniforms.hpp"

namespace corsac::render {

// shaders/grade.glsl has the same layout.
struct GradeUniforms {
    Float4 unread;
    draw::Matrix3x4 rows;
    Float3 inverseGamma;
    float exposure;  // of linear light, or else before a tone map
    Float3 latticeScale;
    float lutIntensity;
    Float3 latticeShift;
    float latticeSize;
    Float3 vignetteColor;
    float vignetteIntensity;
    float vignetteRadius, vignettePerUnit, bloomIntensity, dither, distortionScale;
    std::int32_t paletteSize;
    alignas(16) std::array<std::array<std::uint32_t, 4>, draw::maxPaletteColors> palette;  // each in its first word
};

// A view's post-processing, worked out for the GPU.
struct Grade {
    // The scene of a `physical` view holds linear light.
    Grade(const draw::ScenePost& post, bool physical);

    std::uint32_t uses = 0;  // of post_flags.inc
    GradeUniforms uniforms{};

private:
    void addCorrection(const Post& options, ToneMap toneMap, bool physical);
    void addTable(const draw::ColorTable& table);
};

}  // namespace corsac::render
