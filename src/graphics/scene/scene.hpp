#pragma once

#include "frame/frame.hpp"
#include "frame/optics.hpp"
#include "scene/uniforms.hpp"

#include <corsac/post.hpp>

namespace corsac::render {

// A view, or its overlay, worked out for the GPU.
struct Scene {
    // With `onTarget` it is drawn straight on the view's target, whatever resolution its post-processing has.
    Scene(const draw::Frame& frame, const draw::Section& section, Size targetPixels, int samples,
          bool onTarget = false);

    std::uint32_t viewIndex;
    const draw::View& view;
    bool overlay;
    draw::Layout placed;  // on the view's target
    draw::Layout layout;  // on the target that it is drawn into, which is another under post-processing
    Size pixels;          // of that target
    Rect shown;           // the part of the picture that is on it
    draw::Optics optics;
    // To the whole target, with y down and depth from 1 to 0. A viewport may then lie partly off it.
    Float4x4 toTarget{};
    std::uint32_t flags = 0;  // the `view` ones
    // What those become when its point lights come into sight, or go out of it.
    std::optional<std::uint32_t> laterFlags;
    std::uint32_t lampFlags = 0;          // those that its lamps add, beside viewPointLights
    Size occlusionSize;                   // of its ambient occlusion, with viewOcclusion
    std::vector<draw::Cascade> cascades;  // the sun's, and then those of a second light
    ViewUniforms uniforms{};

    Float4x4 fromTarget() const;

private:
    void addViewPoint();
    void addLighting();
    void addLook();
    void addOcclusion(const AmbientOcclusion& options);
    void addPhysical();
    void addShadows(const draw::ViewSetup& setup, ShadowUniforms& shadows);
};

Rect intersection(const Rect& a, const Rect& b);
inline Float3 toFloats(const Vec3& v) { return {float(v.x), float(v.y), float(v.z)}; }
inline Float3 toFloats(const Color& color) { return {float(color.r), float(color.g), float(color.b)}; }
Float4x4 toFloats(const draw::Matrix& matrix);

}  // namespace corsac::render
