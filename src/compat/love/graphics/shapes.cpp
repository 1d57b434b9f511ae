#include "love/graphics/shapes.hpp"

#include <algorithm>
#include <numbers>

namespace corsac::love {

namespace {

constexpr float fullTurn = 2 * std::numbers::pi_v<float>, quarterTurn = fullTurn / 4;
// LÖVE's own indices have 16 bits.
constexpr int maxSegments = 65535;

std::vector<Point>& emptyOutline() {
    static std::vector<Point> points;
    points.clear();
    return points;
}

int segmentsFor(const Painter& painter, Point radii) {
    const float count = std::sqrt((radii.x + radii.y) / 2 * 20 * float(painter.transform().pixelScale));
    return count >= 8 ? int(std::min<float>(count, maxSegments)) : 8;
}

// The angle is summed in floats, as LÖVE sums it.
template <class Visit>
void forEachDirection(float angle, float step, int count, const Visit& visit) {
    for (int i = 0; i < count; ++i, angle += step) visit(Point{std::cos(angle), std::sin(angle)});
}

// The directions of a shape with that many segments, which `fill` appends. They are kept for the usual counts.
class DirectionCache {
public:
    template <class Fill>
    std::span<const Point> get(int segments, const Fill& fill) {
        std::vector<Point>& directions = lists_[segments < int(lists_.size()) ? segments : 0];
        if (&directions == lists_.data()) directions.clear();
        if (directions.empty()) fill([&](Point direction) { directions.push_back(direction); });
        return directions;
    }

private:
    std::array<std::vector<Point>, 256> lists_;
};

// The triangles from the point 0 to each later pair.
template <class PointAt>
void fillFan(Painter& painter, std::size_t count, const PointAt& pointAt) {
    if (count < 3) return;
    const Affine to = painter.transform().flat;
    const std::uint32_t color = painter.settings.packedColor;
    const PointPair start = to(pairOf(pointAt(0), pointAt(1)));
    PointPair last = start;
    for (std::size_t i = 2; i < count; i += 2) {
        const PointPair next = to(pairOf(pointAt(i), pointAt(std::min(i + 1, count - 1))));
        painter.plain(__builtin_shufflevector(last, next, 2, 3, 4, 5), __builtin_shufflevector(start, next, 0, 1, 6, 7),
                      color);
        last = next;
    }
    ++painter.stats.draws;
}

// A game's shader may move a point, or read gl_PointCoord, so it gets true points.
void drawTruePoints(Painter& painter, std::span<const Point> points,
                    const std::function<std::uint32_t(std::size_t)>& colorOf) {
    struct Vertex {
        Point position;
        std::uint32_t color;
    };
    painter.endBatch();
    painter.schedule().open();
    const gfx::Slice vertices = painter.schedule().allocate(points.size() * sizeof(Vertex));
    for (std::size_t i = 0; i < points.size(); ++i)
        vertices.as<Vertex>()[i] = {painter.transform().forward(points[i]), colorOf(i)};
    std::vector<gfx::Attribute> attributes;
    for (const gfx::Variable& input : painter.programFor(nullptr).reflection().inputs)
        attributes.push_back(input.location == 0   ? gfx::Attribute{0, gfx::Component::Float, 2, 0, 1}
                             : input.location == 2 ? gfx::Attribute{2, gfx::Component::Unorm8, 4, sizeof(Point), 1}
                                                   : Painter::defaultAttribute(input.location));
    Call& call = painter.addPlacedCall(nullptr);
    call.geometry =
        std::make_shared<const Geometry>(Geometry{true,
                                                  {{gfx::VertexBuffer{}, {sizeof(Vertex)}}, std::move(attributes)},
                                                  {painter.defaultAttributes(), vertices}});
    call.state.topology = gfx::Topology::Points;
    call.transform = Affine().matrix();
    call.color = {1, 1, 1, 1};
    call.count = std::uint32_t(points.size());
}

}  // namespace

void drawPolygon(Painter& painter, Outline outline, std::span<const Point> points) {
    if (outline == Outline::Yes) return drawPolyline(painter, points);
    fillFan(painter, points.size() - 1, [&](std::size_t i) { return points[i]; });
}

void drawRectangle(Painter& painter, Outline outline, Point corner, Point size, Point radii, Segments segments) {
    const auto [left, top] = corner;
    const auto [right, bottom] = corner + size;
    if (radii.x <= 0 || radii.y <= 0)
        return drawPolygon(painter, outline,
                           std::array<Point, 5>{{corner, {left, bottom}, {right, bottom}, {right, top}, corner}});

    const int all = segments ? *segments
                             : segmentsFor(painter, {std::min(radii.x, std::fabs(size.x / 2)),
                                                     std::min(radii.y, std::fabs(size.y / 2))});
    if (size.x >= 0.02F) radii.x = std::min(radii.x, size.x / 2 - 0.01F);
    if (size.y >= 0.02F) radii.y = std::min(radii.y, size.y / 2 - 0.01F);
    const int steps = std::clamp(all / 4, 1, maxSegments / 4) + 1;
    static DirectionCache cache;
    const std::span<const Point> directions = cache.get(steps, [&](const auto& append) {
        for (int quarter = 0; quarter < 4; ++quarter)
            forEachDirection(float(quarter) * quarterTurn, quarterTurn / float(steps), steps + 1, append);
    });
    std::vector<Point>& points = emptyOutline();
    for (int quarter = 0; quarter < 4; ++quarter) {
        for (const auto [x, y] : directions.subspan(std::size_t(quarter) * (steps + 1), steps + 1))
            points.push_back({quarter == 0 || quarter == 3 ? left + radii.x * (1 - x) : right - radii.x * (1 + x),
                              quarter < 2 ? top + radii.y * (1 - y) : bottom - radii.y * (1 + y)});
    }
    points.push_back(points[0]);
    drawPolygon(painter, outline, points);
}

void drawEllipse(Painter& painter, Outline outline, Point centre, Point radii, Segments segments) {
    const int count = segments ? std::clamp(*segments, 1, maxSegments) : segmentsFor(painter, radii);
    static DirectionCache cache;
    const std::span<const Point> directions =
        cache.get(count, [&](const auto& append) { forEachDirection(0, fullTurn / float(count), count, append); });
    const auto pointAt = [&](std::size_t i) {
        return Point{centre.x + radii.x * directions[i].x, centre.y + radii.y * directions[i].y};
    };
    // LÖVE's fan is about the centre, which only a wireframe or a vertex shader can tell.
    const bool showsHub = painter.settings.isWireframe || (painter.shader() && painter.shader()->movesVertices);
    if (outline == Outline::No && !showsHub) return fillFan(painter, count, pointAt);
    std::vector<Point>& points = emptyOutline();
    if (outline == Outline::No) points.push_back(centre);
    for (int i = 0; i < count; ++i) points.push_back(pointAt(i));
    points.push_back(pointAt(0));
    if (outline == Outline::No) points.push_back(centre);
    drawPolygon(painter, outline, points);
}

void drawArc(Painter& painter, Outline outline, ArcKind kind, Point centre, float radius, float from, float to,
             Segments segments) {
    const float sweep = std::fabs(to - from);
    const float share = sweep < fullTurn ? sweep / fullTurn : 1;
    const int count = segments ? std::min(*segments, maxSegments)
                               : int(std::floor(float(segmentsFor(painter, {radius, radius})) * share + 0.5F));
    if (count <= 0) return;
    if (sweep >= fullTurn) return drawEllipse(painter, outline, centre, {radius, radius}, count);
    const float step = (to - from) / float(count);
    if (step == 0) return;
    // The mitres of so thin a sliver would reach far outside it.
    if (outline == Outline::Yes && kind == ArcKind::Closed && sweep < fullTurn / 90) kind = ArcKind::Open;
    std::vector<Point>& points = emptyOutline();
    if (kind == ArcKind::Pie) points.push_back(centre);
    forEachDirection(from, step, count + 1, [&](Point direction) { points.push_back(centre + direction * radius); });
    if (kind != ArcKind::Open || outline == Outline::No) points.push_back(points[0]);
    drawPolygon(painter, outline, points);
}

void drawPoints(Painter& painter, std::span<const Point> points, std::span<const gfx::Float4> colors) {
    const Settings& settings = painter.settings;
    const auto colorOf = [&](std::size_t i) {
        if (colors.empty()) return settings.packedColor;
        gfx::Float4 color = saturated(colors[i]);
        for (std::size_t channel = 0; channel < color.size(); ++channel) color[channel] *= settings.color[channel];
        return packedColorOf(color);
    };
    if (points.empty()) return;
    if (painter.shader() || painter.transform().deep || settings.isWireframe)
        return drawTruePoints(painter, points, colorOf);
    const float reach = std::max(settings.pointSize, 1.0F) / 2;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto [x, y] = painter.transform().flat(points[i]);
        painter.plain({x - reach, y - reach}, {x - reach, y + reach}, {x + reach, y - reach}, {x + reach, y + reach},
                      colorOf(i));
    }
    ++painter.stats.draws;
}

}  // namespace corsac::love
