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

void SceneRecorder::setSorting(bool sorts) {
    context_.changeView([&](View& view) { view.setup.sorts = sorts; });
}

void SceneRecorder::lamp(const char* call, const Vec3& position, const std::optional<Cone>& cone, double radius,
                         double intensity, const LampOptions& options) {
    requireUsable(call, "x y z", position.x, position.y, position.z);
    requireNotNegative(call, "radius", radius);
    requireNotNegative(call, "intensity", intensity);
    const Color color = unpackColor(context_.color());
    const double gain = intensity * color.a;
    addLamp(call, position, cone, radius, color, options, gain);
}

void SceneRecorder::addLamp(const char* call, const Vec3& position, const std::optional<Cone>& cone, double radius,
                            const Color& color, const LampOptions& options, double intensity) {
    context_.ensureOpen();
    Frame& frame = context_.batcher().frame();
    const PointLight light{position,
                           float(radius),
                           {float(color.r), float(color.g), float(color.b)},
                           context_.state().view,
                           float(intensity)};
    View& view = frame.views[light.view];
    if (view.pointLightCount == maxPointLights)
        fail("{}: a view holds at most {} point lights and spot lights; leave out the faintest or the furthest", call,
             maxPointLights);
    if (cone || options.shadows || options.inverseSquare) {
        const Lamp lamp = checkedLamp(call, light, cone, options);
        if (radius > 1e-18) view.lamps.push_back(lamp);
    } else if (radius > 1e-18) {
        frame.pointLights.push_back(light);
    }
    ++view.pointLightCount;
}

void SceneRecorder::endShadowCasters(const std::array<Mark, 4>& ends) {
    context_.changeView([&](View& view) { view.casterEnds = ends; });
    context_.batcher().endRun();
}

}  // namespace corsac::draw
