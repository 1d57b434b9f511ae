#include "base/fail.hpp"
#include "scene/recorder.hpp"

namespace corsac::draw {

void SceneRecorder::setCamera(const Camera& camera) {
    checkCamera(camera);
    context_.changeView([&](View& view) {
        view.setup.lens = Lens::Camera;
        view.setup.camera = camera;
        view.setup.eye = camera.position;
    });
}

void SceneRecorder::setViewProjection(const Mat4& matrix) {
    for (const float element : matrix.m) requireUsable("draw:setViewProjection", "an element of the matrix", element);
    context_.changeView([&](View& view) {
        view.setup.lens = Lens::Matrix;
        view.setup.matrix = matrix;
    });
}

void SceneRecorder::setCurvature(std::optional<double> radius) {
    if (radius && !(*radius >= 1 && *radius <= maxMagnitude))
        fail("draw:setCurvature: radius is {:g}; pass 1 to {:g}, or call clearCurvature", *radius, maxMagnitude);
    context_.changeView([&](View& view) { view.setup.curvature = radius ? 1 / (2 * *radius) : 0; });
}

void SceneRecorder::setLighting(const SceneLighting& lighting) {
    context_.changeView([&](View& view) { view.setup.lighting = lighting; });
}

void SceneRecorder::pointLight(const Vec3& position, double radius, double intensity) {
    constexpr const char* call = "draw:pointLight";
    requireUsable(call, "x y z", position.x, position.y, position.z);
    requireNotNegative(call, "radius", radius);
    requireNotNegative(call, "intensity", intensity);
    context_.ensureOpen();
    Frame& frame = context_.batcher().frame();
    const uint view = context_.state().view;
    uint& count = frame.views[view].pointLightCount;
    if (count == maxPointLights)
        fail("{}: a view holds at most {} point lights; leave out the faintest or the furthest", call, maxPointLights);
    ++count;
    const Color color = unpackColor(context_.color());
    const double gain = intensity * color.a;
    if (radius > 1e-18)
        frame.pointLights.push_back(
            {position, float(radius), {float(color.r * gain), float(color.g * gain), float(color.b * gain)}, view});
}

void SceneRecorder::endShadowCasters(const std::array<Mark, 4>& ends) {
    context_.changeView([&](View& view) { view.casterEnds = ends; });
    context_.batcher().endRun();
}

}  // namespace corsac::draw
