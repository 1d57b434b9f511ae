#include "frame/optics.hpp"

#include "base/fail.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/mat4x4.hpp>

#include <algorithm>
#include <bit>

namespace corsac::draw {

namespace {

using glm::dmat4;
using glm::dvec3;
using glm::dvec4;

// ShadowOptions::bias is a share of the depth of a cascade's sphere with this much more on each side.
constexpr double biasMargin = 64;

dvec3 toGlm(const Vec3& v) { return {v.x, v.y, v.z}; }
Vec3 fromGlm(const dvec3& v) { return {v.x, v.y, v.z}; }
dmat4 toGlm(const Matrix& m) { return std::bit_cast<dmat4>(m); }
Matrix fromGlm(const dmat4& m) { return std::bit_cast<Matrix>(m); }

dvec3 forwardOf(const Camera& camera) {
    const dvec3 toTarget = toGlm(camera.target) - toGlm(camera.position);
    return glm::length(toTarget) > 1e-30 ? glm::normalize(toTarget) : dvec3(0, 0, -1);
}

// A camera that looks along its up vector is turned as if it had tilted there from looking along -Z.
dmat4 lookFrom(const dvec3& eye, const dvec3& forward, dvec3 up) {
    if (glm::length(glm::cross(forward, up)) <= 1e-9 * glm::length(up))
        up = std::abs(forward.y) > 0.9 ? dvec3(0, 0, forward.y) : dvec3(0, 1, 0);
    return glm::translate(glm::lookAt(dvec3(0), forward, up), -eye);
}

double aspectOf(const Layout& layout) { return layout.picture.width / layout.picture.height; }

// The camera that a view's shadows are fitted to.
struct ShadowCamera {
    Camera camera;
    std::optional<double> aspect;  // that of the picture, unless given
};

// The narrowest camera that sees all that a matrix does, which may be off centre or mirrored. An orthographic one
// stands on the near plane. There is none if the matrix has no inverse.
std::optional<ShadowCamera> cameraAround(const Mat4& matrix) {
    const dmat4 toClip(std::bit_cast<glm::mat4>(matrix.m)), fromClip = glm::inverse(toClip);
    const auto row = [&](int i) { return dvec3(toClip[0][i], toClip[1][i], toClip[2][i]); };
    const auto point = [](const dvec4& homogeneous) { return dvec3(homogeneous) / homogeneous.w; };
    const bool perspective = row(3) != dvec3(0);
    const dvec3 eye = point(fromClip[perspective ? 2 : 3]);
    const dvec3 forward = glm::normalize(perspective ? row(3) : dvec3(fromClip[2]));
    const dvec3 up = glm::normalize(row(1) - forward * glm::dot(row(1), forward)), right = glm::cross(forward, up);
    double halfWidth = 0, halfHeight = 0, near = INFINITY;
    for (int i = 0; i < 4; ++i) {
        const dvec3 corner = point(fromClip * dvec4(i & 1 ? 1 : -1, i & 2 ? 1 : -1, 0, 1)) - eye;
        const double depth = glm::dot(corner, forward), unit = perspective ? std::abs(depth) : 1;
        halfWidth = std::max(halfWidth, std::abs(glm::dot(corner, right)) / unit);
        halfHeight = std::max(halfHeight, std::abs(glm::dot(corner, up)) / unit);
        near = std::min(near, std::abs(depth));
    }
    if (!std::isfinite(glm::length(eye + right) + near + halfWidth + halfHeight) || halfHeight == 0) return {};
    return ShadowCamera{{.position = fromGlm(eye),
                         .target = fromGlm(eye + forward),
                         .up = fromGlm(up),
                         .fov = 2 * std::atan(halfHeight),
                         .near = near,
                         .orthoHeight = perspective ? std::nullopt : std::optional(2 * halfHeight)},
                        halfWidth / halfHeight};
}

// A 2D view has its shadows fitted to a camera at the origin that looks along -Z.
ShadowCamera shadowCameraOf(const ViewSetup& setup) {
    if (setup.lens == Lens::Camera) return {setup.camera};
    const ShadowCamera atOrigin{{.target = {0, 0, -1}}};
    return setup.lens == Lens::Matrix ? cameraAround(setup.matrix).value_or(atOrigin) : atOrigin;
}

double shadowNearOf(const Camera& camera) { return std::max(camera.near, 0.01); }

// The corners of the part of a camera's frustum between two distances, and the same raised by `rise`.
std::array<dvec3, 16> cornersOf(const Camera& camera, dvec3 eye, double aspect, double from, double to, double rise) {
    const dmat4 toWorld = glm::inverse(lookFrom(eye, forwardOf(camera), toGlm(camera.up)));
    std::array<dvec3, 16> corners{};
    for (int i = 0; i < 16; ++i) {
        const double depth = i & 4 ? to : from;
        const double half = camera.orthoHeight ? *camera.orthoHeight / 2 : depth * std::tan(camera.fov / 2);
        corners[i] = toWorld * glm::dvec4((i & 1 ? half : -half) * aspect, i & 2 ? half : -half, -depth, 1);
        corners[i].y += i & 8 ? rise : 0;
    }
    return corners;
}

// A prism that runs from the light to just past the points, `margin` clear of them.
std::array<HalfSpace, 16> prismAround(std::span<const dvec3> points, dvec3 light, dvec3 right, double margin) {
    std::array<HalfSpace, 16> sides{};
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const double angle = 2 * pi * double(i) / double(sides.size() - 1);
        const dvec3 outwards = i == 0 ? light : right * std::cos(angle) + glm::cross(right, light) * std::sin(angle);
        double reach = -INFINITY;
        for (const dvec3& point : points) reach = std::max(reach, glm::dot(point, outwards));
        sides[i] = {fromGlm(-outwards), reach + margin};
    }
    return sides;
}

}  // namespace

bool isMirrored(const Matrix& toClip) { return glm::determinant(toGlm(toClip)) > 0; }

Optics opticsOf(const ViewSetup& setup, const Layout& layout, bool overlay) {
    Optics optics{.eye = setup.eye, .forward = {0, 0, -1}};
    if (overlay || setup.lens == Lens::Flat) {
        const double top = layout.yDown ? 0 : layout.size.y;
        optics.toClip = fromGlm(glm::ortho(0.0, layout.size.x, layout.size.y - top, top, -1.0, 1.0));
        return optics;
    }
    optics.perspective = true;
    optics.curvature = {setup.curvature, {setup.eye.x, setup.eye.z}};
    if (setup.lens == Lens::Matrix) {
        std::ranges::copy(setup.matrix.m, optics.toClip.begin());
        return optics;
    }
    const Camera& camera = setup.camera;
    const dvec3 origin = glm::round(toGlm(camera.position)), eye = toGlm(camera.position) - origin;
    const double half = camera.orthoHeight.value_or(0) / 2, aspect = aspectOf(layout);
    const dmat4 lens = camera.orthoHeight
                           ? glm::ortho(-half * aspect, half * aspect, -half, half, camera.near, camera.far)
                           : glm::perspective(camera.fov, aspect, camera.near, camera.far);
    const dvec3 forward = forwardOf(camera);
    return {fromGlm(origin),
            fromGlm(lens * lookFrom(eye, forward, toGlm(camera.up))),
            fromGlm(eye),
            fromGlm(forward),
            true,
            {setup.curvature, {eye.x, eye.z}}};
}

std::array<double, 4> shadowSplitsOf(const ViewSetup& setup) {
    std::array<double, 4> splits{};
    if (setup.lighting.caster < 0) return splits;
    const ShadowOptions& options = setup.lighting.shadows;
    const double near = shadowNearOf(shadowCameraOf(setup).camera), far = std::max(options.distance, near * 1.001);
    const double split = std::clamp(options.split, 0.0, 1.0);
    for (int i = 0; i < options.cascades; ++i) {
        const double share = (i + 1.0) / options.cascades;
        splits[i] = split * near * std::pow(far / near, share) + (1 - split) * (near + (far - near) * share);
    }
    splits[options.cascades - 1] = far;
    return splits;
}

ShadowAxis shadowAxisOf(const ViewSetup& setup, const Optics& optics) {
    if (setup.lens != Lens::Matrix) return {optics.forward};
    const Camera camera = shadowCameraOf(setup).camera;
    const dvec3 forward = forwardOf(camera);
    return {fromGlm(forward), glm::dot(toGlm(camera.position) - toGlm(optics.eye), forward)};
}

std::array<Cascade, 4> fitCascades(const ViewSetup& setup, const Layout& layout, const Optics& optics) {
    const auto [camera, ownAspect] = shadowCameraOf(setup);
    const double aspect = ownAspect.value_or(aspectOf(layout));
    const ShadowOptions& options = setup.lighting.shadows;
    const dvec3 light = toGlm(setup.lighting.lights[setup.lighting.caster].vector);
    const dvec3 up = std::abs(light.y) > 0.99 ? dvec3(0, 0, 1) : dvec3(0, 1, 0);
    const dvec3 right = glm::normalize(glm::cross(light, up));
    const std::array<double, 4> splits = shadowSplitsOf(setup);

    // An orthographic camera may see behind itself, where the first cascade reaches as far as the last does ahead.
    const double start = camera.near < 0 ? std::max(camera.near, -splits[options.cascades - 1]) : shadowNearOf(camera);

    std::array<Cascade, 4> cascades{};
    for (int i = 0; i < options.cascades; ++i) {
        const double from = i ? splits[i - 1] : start, to = splits[i];
        const double halfHeight = camera.orthoHeight ? *camera.orthoHeight / 2 : to * std::tan(camera.fov / 2);
        // A sphere keeps its size as the camera turns, and moving it by whole texels keeps edges still as it moves.
        const double halfWidth = halfHeight * aspect;
        // Shadows are cast in the flat world, where what the slice shows lies higher by up to twice this.
        const double rise = optics.curvature.rate *
                            (std::max(from * from, to * to) + halfHeight * halfHeight + halfWidth * halfWidth) / 2;
        const double radius = std::hypot((to - from) / 2, halfHeight, halfWidth) + rise;
        const double texel = 2 * radius / options.size;
        dvec3 center = toGlm(camera.position) + forwardOf(camera) * ((from + to) / 2) + dvec3(0, rise, 0);
        for (const dvec3& axis : {right, glm::cross(right, light)})
            center -= axis * std::remainder(glm::dot(center, axis), texel);
        const double back = radius + biasMargin;
        const dmat4 toLight = lookFrom(center - toGlm(optics.origin) - light * back, light, up);
        const double far = 2 * back, near = far - shadowDepthScale * (far - 0.1);
        cascades[i] = {fromGlm(glm::ortho(-radius, radius, -radius, radius, near, far) * toLight), to, texel};
        if (setup.lens != Lens::Camera) continue;
        // The cascade before fades into this one, and a lookup reaches some texels from its point.
        const double nearest = i ? from * (1 - std::clamp(options.blend, 0.0, 1.0)) : std::min(start, 0.0);
        const double margin = (std::abs(options.normalBias) + 1.5 * std::abs(options.filter) + 2) * texel;
        const auto corners = cornersOf(camera, toGlm(optics.eye), aspect, nearest, to, 2 * rise);
        cascades[i].casters = prismAround(corners, light, right, margin + std::abs(options.bias) * 2 * back);
    }
    return cascades;
}

Projection project(const View& view, const TargetSize& target, Vec3 point) {
    const Layout scene = layoutOf(view, target, false);
    const Optics optics = opticsOf(view.setup, scene, false);
    const dvec3 relative = toGlm(optics.curvature.bent(point - optics.origin));
    const dvec4 clip = toGlm(optics.toClip) * dvec4(relative, 1);
    // Dividing by the magnitude keeps a point behind the camera on its own side, as a marker at the edge needs.
    const double w = std::max(std::abs(clip.w), 1e-12);
    const Vec2 at = layoutOf(view, target, true)
                        .fromPixels({scene.picture.x + (1 + clip.x / w) / 2 * scene.picture.width,
                                     scene.picture.y + (1 - clip.y / w) / 2 * scene.picture.height});
    const double depth =
        view.setup.lens == Lens::Camera ? glm::dot(relative - toGlm(optics.eye), toGlm(optics.forward)) : clip.w;
    return {at.x, at.y, depth,
            std::abs(clip.x) <= clip.w && std::abs(clip.y) <= clip.w && clip.z >= 0 && clip.z <= clip.w};
}

Ray pickRay(const View& view, const TargetSize& target, Vec2 point) {
    const Layout scene = layoutOf(view, target, false);
    const Optics optics = opticsOf(view.setup, scene, false);
    const Vec2 pixel = layoutOf(view, target, true).toPixels(point);
    const dmat4 fromClip = glm::inverse(toGlm(optics.toClip));
    const auto at = [&](double depth) {
        const dvec4 position = fromClip * dvec4(2 * (pixel.x - scene.picture.x) / scene.picture.width - 1,
                                                1 - 2 * (pixel.y - scene.picture.y) / scene.picture.height, depth, 1);
        return dvec3(position) / position.w;
    };
    const dvec3 direction = glm::normalize(at(0.5) - at(0));
    if (!std::isfinite(direction.x + direction.y + direction.z))
        fail("draw:pickRay: the view's matrix has no inverse; set a camera, or a matrix that has one");
    const bool fromEye = view.setup.lens == Lens::Camera && !view.setup.camera.orthoHeight;
    const Vec3 origin = fromEye ? view.setup.camera.position : fromGlm(at(0) + toGlm(optics.origin));
    const auto [rate, eye] = optics.curvature;
    if (rate == 0) return {origin, fromGlm(direction)};

    // The ray is straight in the bent world, and so a parabola in the flat one.
    const Vec3 start = origin - optics.origin;
    const double climb = 2 * rate * ((start.x - eye.x) * direction.x + (start.z - eye.y) * direction.z);
    const dvec3 along = glm::normalize(direction + dvec3(0, climb, 0));
    return {origin + Vec3{0, optics.curvature.dropAt(start.x, start.z), 0}, fromGlm(along),
            rate * (along.x * along.x + along.z * along.z)};
}

}  // namespace corsac::draw
