#include "draw2d/paths.hpp"

#include "draw2d/quick.hpp"
#include "frame/path_records.hpp"

#include <algorithm>
#include <bit>

namespace corsac::draw {

namespace {

// In pixels. Past the first, floats cannot place an edge within a pixel. Nearer than the second, points are one.
constexpr double farthestPoint = 1 << 20, shortestEdge = 0.01;

// A pixel's side in the view's 2D coordinates, or 0 if the state rules out these records. Their edges fade, and the
// fragment shader parts neighbouring segments by where they lie on the target.
[[gnu::always_inline]] inline double pixelForPaths(Context& context) {
    context.ensureOpen();
    const State& state = context.state();
    if (!context.isFlat() || state.blend == Blend::Replace || (state.shader && state.shader->program->hasVertex))
        return 0;
    const Layout& shown = context.drawnLayout();
    const double pixel = std::fabs(shown.size.x) / shown.picture.width;
    return pixel > 1e-6 && pixel < 1e6 ? pixel : 0;
}

// The result lasts until the next call.
[[gnu::noinline]] std::span<const Vec2> transformed(const Affine2& transform, std::span<const Vec2> points) {
    static thread_local std::vector<Vec2> room;
    if (room.size() < points.size()) room.resize(points.size());
    const auto [across, up, offset] = columnsOf(transform);
    Vec2* const first = room.data();
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Pair placed = across * points[i].x + up * points[i].y + offset;
        std::memcpy(static_cast<void*>(first + i), &placed, sizeof placed);
    }
    return {first, points.size()};
}

// The lanes of a comparison of pairs. GCC combines them one at a time unless they are of this type.
Ints lanesOf(auto comparison) { return __builtin_bit_cast(Ints, comparison); }

// The same as the transform's own test, with one branch.
bool movesNothing(const Affine2& transform) {
    const auto [across, up, offset] = columnsOf(transform);
    return all(lanesOf(across == Pair{1, 0}) & lanesOf(up == Pair{0, 1}) & lanesOf(offset == Pair{}));
}

Pair pairOf(const Vec2& point) { return load<Pair>(&point); }
Pair swapped(Pair pair) { return __builtin_shufflevector(pair, pair, 1, 0); }
Pair least(Pair a, Pair b) { return a < b ? a : b; }
Pair most(Pair a, Pair b) { return a > b ? a : b; }
double squaredLength(Pair pair) { return (pair * pair)[0] + (pair * pair)[1]; }
double crossOf(Pair a, Pair b) { return (a * swapped(b))[0] - (a * swapped(b))[1]; }
Pair sizesOf(Pair pair) {
    return __builtin_bit_cast(Pair, __builtin_bit_cast(Ints, pair) & ~__builtin_bit_cast(Ints, Pair{-0.0, -0.0}));
}

// What a path's records name in place of a paint, and the `use` flags that they need.
struct PathPaint {
    PaintRef paint;
    uint style = stylePath;
    const void* texture = nullptr;
};

// Stretches the selected texture over the points, which `transform` has yet to move. Gives nothing for a bad number.
[[gnu::noinline]] std::optional<PathPaint> texturePaint(const char* call, Context& context, const Affine2& transform,
                                                        std::span<const Vec2> points, double width) {
    const Rect bounds = textureBounds(points, width);
    const bool yDown = context.state().yDown;
    const Affine2 fromUv = transform.translated(bounds.x, yDown ? bounds.y : bounds.y + bounds.height)
                               .scaled(bounds.width, yDown ? bounds.height : -bounds.height);
    const Affine2 toUv = fromUv.inverse();
    if (!usable(toUv.across.x, toUv.across.y, toUv.up.x, toUv.up.y, fromUv.offset.x, fromUv.offset.y))
        return std::nullopt;
    PaintRef paint = context.selectedPaint(call);
    const Corners mapping{.uv = {float(toUv.across.x), float(toUv.across.y), float(toUv.up.x), float(toUv.up.y),
                                 float(fromUv.offset.x), float(fromUv.offset.y)},
                          .paint = paint.index};
    paint.index = context.batcher().addPaint(std::bit_cast<Paint>(mapping));
    paint.uses |= useFullFilter;
    // Growing the memory may end the batch, so that comes before the texture joins it.
    context.batcher().roomForQuads(points.size());
    context.batcher().makeRoomForQuad(paint);
    return PathPaint{paint, stylePath | kindRichTriangle << styleKindShift | paint.index,
                     context.state().texture.surface};
}

// Writes the records of one path. `shared` is their ux, uy and vx.
//
// It writes each record once and in order. They go straight to the GPU's memory, where going back to one costs as much
// as a whole hexagon.
class PathWriter {
public:
    [[gnu::always_inline]] PathWriter(Context& context, std::size_t count, Floats shared, uint link,
                                      const PathPaint& paint)
        : batcher_(context.batcher()), paint_(paint), first_(batcher_.roomForQuads(count)), next_(first_),
          count_(count), shared_(shared), link_(link), color_(context.color()),
          uses_(context.state().blendUses | useTriangles | useBlending) {
        const Ints tail{0, 0, int(color_), int(context.state().blendStyle | paint.style)};
        middle_ = __builtin_shufflevector(Floats{shared[2], float(int(link)), 0, 0}, __builtin_bit_cast(Floats, tail),
                                          0, 1, 6, 7);
        rest_ = atEnd(linkFirst, count);
    }

    // For each point but the last.
    [[gnu::always_inline]] void add(Pair point) {
        const Floats start = __builtin_shufflevector(floatsOf(point, Pair{}), shared_, 0, 1, 4, 5);
        std::memcpy(&next_->x, &start, sizeof start);
        std::memcpy(&next_->vx, &rest_, sizeof rest_);
        rest_ = middle_;
        ++next_;
    }
    std::size_t added() const { return next_ - first_; }

    [[gnu::always_inline]] void finish(Pair last, uint uses) {
        const std::size_t count = added() + 1;
        rest_ = atEnd(linkLast, count);
        add(last);
        // Only a loop goes from its first record to its last.
        if (count != count_ && link_ & linkClosed) [[unlikely]]
            first_->vy = atEnd(linkFirst, count)[1];
        if (!paint_.texture) [[likely]]
            return batcher_.takeQuads(count, uses_ | uses, color_);
        for (std::size_t i = 0; i < count; ++i) batcher_.takeQuad(paint_.paint, uses_ | uses, color_, paint_.texture);
    }

private:
    Floats atEnd(uint end, std::size_t count) const {
        Floats rest = middle_;
        rest[1] = float(int(link_ | end | (count - 1)));
        return rest;
    }

    Batcher& batcher_;
    const PathPaint& paint_;
    Quad *first_, *next_;
    std::size_t count_;
    Floats shared_, middle_{}, rest_{};  // the last two are second halves of records
    uint link_, color_, uses_;
};

// Gives nothing for a transform that flattens the pen too far for the shader's margins.
std::optional<Floats> penOf(const Affine2& transform, double radius, double pixel) {
    const auto& [across, up, offset] = transform;
    const double xx = across.x * across.x + up.x * up.x, xy = across.x * across.y + up.x * up.y;
    const double squares = xx + across.y * across.y + up.y * up.y,
                 area = std::fabs(crossOf(pairOf(across), pairOf(up)));
    const double squaredPixels = squares * radius * radius / (pixel * pixel);
    if (!(area * 32 > squares && squaredPixels > 1e-12 && squaredPixels < 1e10)) return std::nullopt;
    const double scale = radius / std::sqrt(xx);
    return Floats{float(xx * scale), float(xy * scale), float(area * scale), 0};
}

uint linkOf(const LineOptions& options) {
    const uint join = options.join == Join::Bevel ? linkBevelJoin : options.join == Join::Round ? linkRoundJoin : 0;
    const uint cap = options.cap == Cap::Square ? linkSquareCap : options.cap == Cap::Round ? linkRoundCap : 0;
    return join | (options.closed ? linkClosed : cap);
}

// Whether a corner turns inwards, or is so sharp that its fading edge would make a spike.
bool isConcaveOrSharp(Pair in, Pair out, double winding) {
    const double along = (in * out)[0] + (in * out)[1], turn = crossOf(in, out) * winding;
    return turn < 0 || 3 * turn < -along;
}

// Counts such corners, and gives the last one's index.
std::pair<int, std::size_t> findAwkwardCorners(std::span<const Vec2> points, double winding) {
    Pair before = pairOf(points.back()), in = before - pairOf(points[points.size() - 2]);
    std::pair<int, std::size_t> found;
    for (std::size_t i = 0, corner = points.size() - 1; i < points.size(); corner = i++) {
        const Pair out = pairOf(points[i]) - before;
        if (isConcaveOrSharp(in, out, winding)) found = {found.first + 1, corner};
        before = pairOf(points[i]), in = out;
    }
    return found;
}

// What a polygon's edges add up to, as seen from a point.
struct EdgeSums {
    double twiceArea = 0, perimeter = 0, shortest = INFINITY;
    bool isDeepInside = false;  // the point lies over the given depth inside the line of every edge
};

[[gnu::always_inline]] inline EdgeSums sumEdges(std::span<const Vec2> points, Pair center, double depth) {
    EdgeSums sums;
    Pair before = pairOf(points.back()) - center, slack = Pair{} + INFINITY;  // for each winding
    for (const Vec2& point : points) {
        const Pair at = pairOf(point) - center, products = before * swapped(at), areas = products - swapped(products);
        const double length = std::sqrt(squaredLength(at - before));
        sums.twiceArea += areas[0], sums.perimeter += length, sums.shortest = std::min(sums.shortest, length);
        slack = least(slack, areas - depth * length);
        before = at;
    }
    sums.isDeepInside = std::max(slack[0], slack[1]) > 0;
    return sums;
}

// A centre for a shape with one concave corner, such as an L: the point `depth` inside both of that corner's edges.
// Their sectors then meet along its bisector, so neither needs to know of the other's edge.
std::optional<Pair> centerBehind(std::span<const Vec2> points, std::size_t corner, double winding, double depth) {
    const auto unit = [](Pair edge) { return edge / std::sqrt(squaredLength(edge)); };
    const Pair at = pairOf(points[corner]);
    const Pair in = unit(at - pairOf(points[corner > 0 ? corner - 1 : points.size() - 1]));
    const Pair out = unit(pairOf(points[corner + 1 < points.size() ? corner + 1 : 0]) - at);
    const double squared = squaredLength(in + out);
    if (crossOf(in, out) * winding >= 0 || squared < 1) return std::nullopt;
    const Pair center = at + swapped(in + out) * Pair{-winding, winding} * (2 * depth / squared);
    return sumEdges(points, center, depth / 2).isDeepInside ? std::optional(center) : std::nullopt;
}

}  // namespace

Rect textureBounds(std::span<const Vec2> points, double width) {
    Pair low = pairOf(points[0]), high = low;
    for (const Vec2& point : points) low = least(low, pairOf(point)), high = most(high, pairOf(point));
    const Pair size = most(high - low + width, Pair{1e-18, 1e-18});
    return {low[0] - width / 2, low[1] - width / 2, size[0], size[1]};
}

bool tryStroke(const char* call, Context& context, const Affine2& transform, std::span<const Vec2> points,
               const LineOptions& options) {
    const double pixel = pixelForPaths(context);
    if (pixel == 0 || points.size() < 2 || points.size() > linkSpanMask + 1 || !(options.width > 0)) return false;
    const std::optional<Floats> pen = penOf(transform, options.width / 2, pixel);
    if (!pen) return false;
    std::optional<PathPaint> paint = PathPaint{};
    if (context.state().texture.image) [[unlikely]]
        paint = texturePaint(call, context, transform, points, options.width);
    if (!paint) return false;
    if (!movesNothing(transform)) points = transformed(transform, points);

    const double limit = farthestPoint * pixel, shortest = shortestEdge * pixel;
    // Points must still differ as floats.
    const auto isSame = [shortest](Pair a, Pair b) {
        return all(lanesOf(sizesOf(a - b) <= sizesOf(a) * 0x1p-22 + shortest));
    };
    Pair last = pairOf(points[0]);
    while (options.closed && points.size() > 1 && isSame(last, pairOf(points.back())))
        points = points.first(points.size() - 1);

    PathWriter writer(context, points.size(), *pen, linkOf(options), *paint);
    Ints inRange = lanesOf(sizesOf(last) <= limit);
    for (const Vec2& next : points.subspan(1)) {
        const Pair point = pairOf(next);
        inRange &= lanesOf(sizesOf(point) <= limit);
        if (isSame(point, last)) [[unlikely]]
            continue;
        writer.add(std::exchange(last, point));
    }
    if (!all(inRange) || writer.added() < (options.closed ? 2 : 1)) return false;
    if (options.closed && isSame(pairOf(points[0]), last)) return false;
    writer.finish(last, useStrokes);
    return true;
}

// Each edge is drawn as a sector from the centre, whose pixels fade by their distance from that edge and its two
// neighbours. That is right as long as no edge points nearly at the centre.
bool tryFill(const char* call, Context& context, const Affine2& transform, std::span<const Vec2> points) {
    const double pixel = pixelForPaths(context);
    if (points.size() > 3 && points.front() == points.back()) points = points.first(points.size() - 1);
    if (pixel == 0 || points.size() < 3 || points.size() > linkSpanMask + 1) return false;
    const std::span<const Vec2> given = points;
    if (!movesNothing(transform)) points = transformed(transform, points);

    Pair sum{}, low = pairOf(points[0]), high = low;
    for (const Vec2& point : points)
        sum += pairOf(point), low = least(low, pairOf(point)), high = most(high, pairOf(point));
    Pair center = sum * (1.0 / double(int(points.size())));
    const Pair sizes = most(high, -low), reaches = most(high - center, center - low);
    const double size = std::max(sizes[0], sizes[1]), reach = std::max(reaches[0], reaches[1]);
    const auto [twiceArea, perimeter, shortest, isDeepInside] = sumEdges(points, center, reach / 4);
    // A NaN among the points has reached this.
    const double thickness = std::fabs(twiceArea) / (2 * perimeter), winding = std::copysign(1.0, twiceArea);
    if (!(thickness > 0 && size <= farthestPoint * pixel && shortest > size * 0x1p-19 + 3 * shortestEdge * pixel))
        return false;

    uint link = linkFill;
    // Up to four sides, each sector knows every edge. A sliver is refused only for the pixels that it would shade in
    // vain.
    if (points.size() <= 4 && thickness > reach / 256)
        link |= points.size() == 3                               ? linkThreeSides
                : findAwkwardCorners(points, winding).first == 0 ? linkFourSides
                                                                 : 0;
    if (link == linkFill && !isDeepInside) [[unlikely]] {
        if (!(thickness > std::max(reach / 32, pixel))) return false;
        const auto [awkward, corner] = findAwkwardCorners(points, winding);
        // Longer edges share pixels only with their neighbours.
        if (shortest <= 2 * pixel) {
            if (awkward > 0 || points.size() > mostSlenderPoints) return false;
            link |= linkSlender;
        } else if (awkward > 0) {
            const std::optional<Pair> better = centerBehind(points, corner, winding, thickness);
            if (awkward > 1 || !better) return false;
            center = *better;
        }
    }

    const auto write = [&](const PathPaint& paint) __attribute__((always_inline)) {
        PathWriter writer(context, points.size(), floatsOf(center, Pair{thickness, 0}), link, paint);
        for (const Vec2& point : points.first(points.size() - 1)) writer.add(pairOf(point));
        writer.finish(pairOf(points.back()), useFills);
    };
    if (!context.state().texture.image) [[likely]] {
        write({});
        return true;
    }
    const std::optional<PathPaint> paint = texturePaint(call, context, transform, given, 0);
    if (paint) write(*paint);
    return paint.has_value();
}

}  // namespace corsac::draw
