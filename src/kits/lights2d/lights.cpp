#include <corsac/lights2d.hpp>

#include "base/fail.hpp"
#include "frame/colors.hpp"
#include "lights2d/renderer.hpp"
#include "recorder/recorder.hpp"
#include "tilemap/state.hpp"

#include <corsac/vector.hpp>

namespace corsac {

namespace lights2d {

struct State {
    struct Lasting {
        Walls walls;
        Tilemap map;  // that they follow, if any
        std::shared_ptr<tilemap::Follower> follower;
    };
    // A run of `movingEdges`.
    struct Caster {
        Box box;
        std::size_t first = 0, count = 0;
    };

    void startAgain() { lights.clear(), casters.clear(), movingEdges.clear(), drawnIn = 0; }

    Lights2DOptions options;
    bool isReleased = false;
    std::vector<Lasting> lasting;
    std::vector<Light> lights;
    std::vector<Caster> casters;
    std::vector<Edge> movingEdges;
    std::uint64_t drawnIn = 0;  // the frame that drew those, or 0
    Renderer renderer;
};

namespace {

constexpr std::size_t maxLights = 4096, maxMovingEdges = 1 << 18;
constexpr double maxLength = 1e9, maxBrightness = 1e4;

State& liveLights(const char* call, const std::shared_ptr<State>& state) {
    if (!state || state->isReleased) fail("{}: the lights were released; make them again, or release them later", call);
    return *state;
}

// What is added after a call of `draw` starts a new list.
State& openLights(const char* call, const std::shared_ptr<State>& data) {
    State& state = liveLights(call, data);
    if (state.drawnIn) state.startAgain();
    return state;
}

double ranged(const char* call, const char* name, double value, double least, double most) {
    if (!(value >= least && value <= most)) fail("{}: {} is {}; pass {:g} to {:g}", call, name, value, least, most);
    return value;
}

Vec2 placeOf(const char* call, double x, double y) {
    return {ranged(call, "x", x, -maxLength, maxLength), ranged(call, "y", y, -maxLength, maxLength)};
}

Color ambientOf(const char* call, const Color& color) {
    draw::requireColor(call, "ambient", color);
    return {std::clamp(color.r, 0.0, 1.0), std::clamp(color.g, 0.0, 1.0), std::clamp(color.b, 0.0, 1.0)};
}

void checkLoops(const char* call, const std::vector<std::vector<Vec2>>& loops) {
    for (const std::vector<Vec2>& loop : loops) {
        if (loop.size() < 3)
            fail("{}: polygon {} has {} points; pass 3 or more", call, &loop - loops.data() + 1, loop.size());
        for (const auto& [x, y] : loop) placeOf(call, x, y);
    }
}

Light lightOf(const char* call, double x, double y, double radius, const Light2DOptions& options) {
    draw::requireColor(call, "color", options.color);
    const double intensity =
        ranged(call, "intensity", options.intensity, 0, maxBrightness) * std::clamp(options.color.a, 0.0, 1.0);
    const auto linear = [&](double channel) { return std::pow(std::clamp(channel, 0.0, 100.0), 2) * intensity; };
    return {.position = placeOf(call, x, y),
            .radius = ranged(call, "radius", radius, 0, maxLength),
            .size = std::min(ranged(call, "size", options.size.value_or(radius / 30), 0, maxLength), radius),
            .depth = ranged(call, "depth", options.depth.value_or(radius / 5), 0, maxLength),
            .color = {linear(options.color.r), linear(options.color.g), linear(options.color.b)},
            .hasShadows = options.shadows};
}

void addLight(const char* call, State& state, const Light& light) {
    if (state.lights.size() == maxLights)
        fail("{}: there are {} lights, which is the limit; add only those near the view, and call draw in each frame",
             call, maxLights);
    if (light.radius > 0) state.lights.push_back(light);
}

void addCaster(const char* call, State& state, std::span<const Vec2> points, Vec2 position, double angle) {
    draw::requireUsable(call, "angle", angle);
    if (points.size() < 3) fail("{}: there are {} points; pass 3 or more", call, points.size());
    if (state.movingEdges.size() + points.size() > maxMovingEdges)
        fail("{}: the things that cast shadows have over {} edges, which is the limit; add those that stay to the "
             "walls, and call draw in each frame",
             call, maxMovingEdges);
    for (const auto& [x, y] : points) placeOf(call, x, y);
    const std::size_t first = state.movingEdges.size();
    appendLoop(state.movingEdges, points);
    const std::span<Edge> edges = std::span(state.movingEdges).subspan(first);
    double area = 0;
    for (const auto& [a, b] : edges) area += math::cross(a - points[0], b - points[0]);
    const Vec2 across = math::fromAngle(angle);
    const draw::Affine2 placing{across, math::perpendicular(across), position};
    for (Edge& edge : edges) {
        edge = {placing.apply(edge.a.x, edge.a.y), placing.apply(edge.b.x, edge.b.y)};
        if (area < 0) std::swap(edge.a, edge.b);
    }
    if (!edges.empty()) state.casters.push_back({Box::around(edges), first, edges.size()});
}

bool surrounds(std::span<const Edge> edges, Vec2 point) {
    bool isInside = false;
    for (const auto& [a, b] : edges)
        if ((a.y > point.y) != (b.y > point.y)) isInside ^= (math::cross(b - a, point - a) > 0) == (b.y > a.y);
    return isInside;
}

void findEdges(const State& state, const Light& light, std::vector<Edge>& found) {
    for (const State::Lasting& lasting : state.lasting) lasting.walls.findAround(light.position, light.radius, found);
    for (const auto& [box, first, count] : state.casters) {
        if (!box.reaches(light.position, light.radius)) continue;
        // So a hero can cast a shadow and carry a lantern.
        const auto edges = std::span(state.movingEdges).subspan(first, count);
        if (!box.reaches(light.position, 0) || !surrounds(edges, light.position))
            found.insert(found.end(), edges.begin(), edges.end());
    }
}

void followMaps(const char* call, State& state) {
    for (State::Lasting& lasting : state.lasting)
        if (lasting.map && std::exchange(lasting.follower->isStale, false))
            lasting.walls =
                Walls(tilemap::solidsOf(call, lasting.map.data()->loaded->map, lasting.follower->options).outlines);
}

}  // namespace

}  // namespace lights2d

Lights2D::Lights2D(const Lights2DOptions& options) : data_(std::make_shared<lights2d::State>()) {
    constexpr const char* call = "lights2d.new";
    data_->options = {lights2d::ambientOf(call, options.ambient), lights2d::ranged(call, "haze", options.haze, 0, 1),
                      lights2d::ranged(call, "resolution", options.resolution, 0.05, 1)};
}

void Lights2D::setAmbient(const Color& color) {
    constexpr const char* call = "lights:setAmbient";
    lights2d::liveLights(call, data_).options.ambient = lights2d::ambientOf(call, color);
}

void Lights2D::setHaze(double haze) {
    constexpr const char* call = "lights:setHaze";
    lights2d::liveLights(call, data_).options.haze = lights2d::ranged(call, "haze", haze, 0, 1);
}

void Lights2D::addWalls(const std::vector<std::vector<Vec2>>& polygons) {
    constexpr const char* call = "lights:addWalls";
    lights2d::State& state = lights2d::liveLights(call, data_);
    lights2d::checkLoops(call, polygons);
    state.lasting.push_back({lights2d::Walls(physics2d::outlines({.polygons = polygons}))});
}

void Lights2D::addOutlines(const std::vector<std::vector<Vec2>>& loops) {
    constexpr const char* call = "lights:addOutlines";
    lights2d::State& state = lights2d::liveLights(call, data_);
    lights2d::checkLoops(call, loops);
    state.lasting.push_back({lights2d::Walls(loops)});
}

void Lights2D::addMap(const Tilemap& map) { addMap(map, {}); }

void Lights2D::addMap(const Tilemap& map, const tilemap::SolidOptions& options) {
    constexpr const char* call = "lights:addMap";
    lights2d::State& state = lights2d::liveLights(call, data_);
    tilemap::State& ofMap = tilemap::requireLive(call, map);
    state.lasting.push_back({lights2d::Walls(tilemap::requireSolids(call, ofMap.loaded->map, options).outlines), map,
                             ofMap.follow(options)});
}

void Lights2D::clearWalls() { lights2d::liveLights("lights:clearWalls", data_).lasting.clear(); }

void Lights2D::point(double x, double y, double radius, const Light2DOptions& options) {
    constexpr const char* call = "lights:point";
    const lights2d::Light light = lights2d::lightOf(call, x, y, radius, options);
    lights2d::addLight(call, lights2d::openLights(call, data_), light);
}

void Lights2D::cone(double x, double y, double radius, double direction, double angle, const Light2DOptions& options) {
    constexpr const char* call = "lights:cone";
    lights2d::Light light = lights2d::lightOf(call, x, y, radius, options);
    draw::requireUsable(call, "direction", direction);
    if (!(angle >= 0 && angle <= pi))
        fail("{}: angle is {}; pass half of the cone in radians, from 0 to pi", call, angle);
    light.direction = math::fromAngle(direction);
    light.outerCosine = std::cos(angle);
    const double inner = angle * (1 - lights2d::ranged(call, "softness", options.softness, 0, 1));
    light.innerCosine = std::max(std::cos(inner), light.outerCosine + 1e-5);
    lights2d::addLight(call, lights2d::openLights(call, data_), light);
}

void Lights2D::polygon(std::span<const Vec2> points, double x, double y, double angle) {
    constexpr const char* call = "lights:polygon";
    lights2d::addCaster(call, lights2d::openLights(call, data_), points, lights2d::placeOf(call, x, y), angle);
}

void Lights2D::box(double x, double y, double width, double height, double angle) {
    constexpr const char* call = "lights:box";
    const double right = lights2d::ranged(call, "width", width, 0, lights2d::maxLength) / 2;
    const double top = lights2d::ranged(call, "height", height, 0, lights2d::maxLength) / 2;
    const std::array<Vec2, 4> corners{{{-right, -top}, {right, -top}, {right, top}, {-right, top}}};
    lights2d::addCaster(call, lights2d::openLights(call, data_), corners, lights2d::placeOf(call, x, y), angle);
}

void Lights2D::circle(double x, double y, double radius) {
    constexpr const char* call = "lights:circle";
    lights2d::ranged(call, "radius", radius, 0, lights2d::maxLength);
    std::array<Vec2, 24> points;
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i] = math::fromAngle(2 * pi * double(i) / points.size(), radius);
    lights2d::addCaster(call, lights2d::openLights(call, data_), points, lights2d::placeOf(call, x, y), 0);
}

void Lights2D::draw(Draw& draw) {
    constexpr const char* call = "lights:draw";
    lights2d::State& state = lights2d::liveLights(call, data_);
    draw::Context& context = draw.recorder().context;
    context.requireFrame(call);
    if (!context.isFlat()) fail("{}: the view has a 3D camera; call setOrtho first, or use draw:pointLight", call);
    context.ensureOpen();
    if (state.drawnIn && state.drawnIn != context.frameId()) state.startAgain();
    state.drawnIn = context.frameId();
    lights2d::followMaps(call, state);

    const Rect picture = context.drawnLayout().picture;
    const auto texels = [&](double pixels) {
        return int(std::min(std::ceil(pixels * state.options.resolution), double(draw.maxTextureSize())));
    };
    const Size size{texels(picture.width), texels(picture.height)};
    if (size.width <= 0 || size.height <= 0) return;
    const draw::Affine2 fromTexels = draw.recorder()
                                         .flat.toPixels()
                                         .inverse()
                                         .translated(picture.x, picture.y)
                                         .scaled(picture.width / size.width, picture.height / size.height);
    // Under a transform that flattens or hugely magnifies everything, there is only the ambient light.
    const bool isUsable = fromTexels.usable() && fromTexels.inverse().usable() &&
                          std::min(math::length(fromTexels.across), math::length(fromTexels.up)) > 1e-6;
    state.renderer.render(
        draw,
        planLights(
            isUsable ? state.lights : std::span<const lights2d::Light>(),
            [&](const lights2d::Light& light, auto& found) { lights2d::findEdges(state, light, found); },
            isUsable ? fromTexels : draw::Affine2{}, size, state.options.ambient),
        state.options.ambient, state.options.haze);
}

void Lights2D::release() {
    if (data_) *data_ = {.isReleased = true};
}

}  // namespace corsac
