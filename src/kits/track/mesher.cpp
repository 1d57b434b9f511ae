#include "track/mesher.hpp"

#include "frame/numbers.hpp"

#include <algorithm>

namespace corsac::track {

namespace {

constexpr int nearBlocks = 8, nearSlices = 4;
constexpr int chequersAcross = 14, chequersAlong = 4;

// A convex part of a slice. A point's x is across, and its y is the share of the slice.
struct Outline {
    std::array<Vec2, 8> points;
    int count = 0;

    // Keeps what is on one `side` of the edge that runs from `start` to `end`.
    void clip(double start, double end, double side) {
        const auto inside = [&](Vec2 point) { return (point.x - start - (end - start) * point.y) * side; };
        if (std::all_of(points.begin(), points.begin() + count, [&](Vec2 point) { return inside(point) >= 0; })) return;
        Outline kept;
        for (int i = 0; i < count; ++i) {
            const Vec2 a = points[i], b = points[(i + 1) % count];
            const double depthA = inside(a), depthB = inside(b);
            if (depthA >= 0) kept.points[kept.count++] = a;
            if (depthA * depthB < 0) kept.points[kept.count++] = a + (b - a) * (depthA / (depthA - depthB));
        }
        *this = kept;
    }
};

}  // namespace

void RoadMesher::build(const Layout& layout, double eye, const ViewOptions& reach) {
    const double blockLength = layout.options.blockLength, eyeBlock = std::floor(eye / blockLength);
    anchor = {0, layout.height(eyeBlock * blockLength).value, -eyeBlock * blockLength};

    rows_.clear();
    std::size_t seam = 0;
    double farthest = 0;
    for (int block = -reach.behind; block <= reach.ahead + 1; ++block) {
        const int slices = block < nearBlocks && block <= reach.ahead ? nearSlices : 1;
        if (block <= nearBlocks) seam = rows_.size();
        for (int slice = 0; slice < slices; ++slice) {
            const double v = double(slice) / slices, along = (eyeBlock + block + v) * blockLength;
            const auto [height, slope] = layout.height(along);
            const Vec3 middle{layout.offset(eye, along).value, height - anchor.y, -(block + v) * blockLength};
            rows_.push_back(
                {v, &layout.blockAt((eyeBlock + block + 0.5) * blockLength), middle, slope, layout.edges(along)});
            farthest = std::max({farthest, std::abs(middle.x), std::abs(middle.y), std::abs(middle.z)});
        }
    }
    // Both meshes can hold the row where they meet exactly.
    const double grid = std::exp2(std::ceil(std::log2((farthest + *layout.options.width) / 32000)));
    rows_[seam].grid = grid;
    const double nearLift = blockLength / 1024;
    buildTier(layout, std::span(rows_).first(seam + 1), nearLift, tiers[0]);
    buildTier(layout, std::span(rows_).subspan(seam), nearLift + 2 * grid, tiers[1]);
}

void RoadMesher::buildTier(const Layout& layout, std::span<const Row> rows, double markLift, Tier& tier) {
    vertices_.clear(), indices_.clear(), colors_.clear();
    const Edges whole{layout.profile.bands().front().from, layout.profile.bands().back().to};
    for (std::size_t i = 0; i + 1 < rows.size(); ++i)
        addPatch(layout, rows[i], rows[i + 1], {whole, whole, rows[i].block->color});
    tier.roadIndices = int(indices_.size());

    tier.marks.clear();
    const auto addMark = [&](Bits bit, const auto& add) {
        const int first = int(indices_.size());
        for (std::size_t i = 0; i + 1 < rows.size(); ++i)
            if (rows[i].block->type & bit) add(rows[i], rows[i + 1]);
        if (const int count = int(indices_.size()) - first) tier.marks.push_back({bit, first, count});
    };
    addMark(bits::startLine, [&](const Row& near, const Row& far) { addStartLine(layout, near, far, markLift); });
    for (const Mark& mark : layout.options.marks)
        addMark(mark.bit, [&](const Row& near, const Row& far) {
            addPatch(layout, near, far, {{mark.from, mark.to}, {mark.from, mark.to}, mark.color, 2 * markLift});
        });

    tier.mesh.update({reinterpret_cast<const float*>(vertices_.data()), 8 * vertices_.size()}, indices_);
    tier.mesh.setColors({reinterpret_cast<const std::uint8_t*>(colors_.data()), 4 * colors_.size()});
}

// Chequers over the first half of the block.
void RoadMesher::addStartLine(const Layout& layout, const Row& near, const Row& far, double lift) {
    const double width = *layout.options.width, side = width / chequersAcross;
    const double sliceLength = (far.v > 0 ? far.v : 1) - near.v;
    const auto shareAt = [&](int row) {
        return std::clamp((0.5 * row / chequersAlong - near.v) / sliceLength, 0.0, 1.0);
    };
    for (int row = 0; row < chequersAlong; ++row)
        for (int column = 0; column < chequersAcross && shareAt(row) < shareAt(row + 1); ++column) {
            const double left = column * side - width / 2, shade = (row + column) % 2 ? 0.08 : 1;
            addPatch(layout, near, far,
                     {{left, left + side},
                      {-width / 2, width / 2},
                      {shade, shade, shade},
                      lift,
                      shareAt(row),
                      shareAt(row + 1)});
        }
}

void RoadMesher::addPatch(const Layout& layout, const Row& near, const Row& far, const Patch& patch) {
    const double leftmost = std::min(near.edges.left, far.edges.left);
    const double rightmost = std::max(near.edges.right, far.edges.right);
    for (const Profile::Band& band : layout.profile.bands()) {
        const double left = std::max(band.from, patch.span.left), right = std::min(band.to, patch.span.right);
        if (std::max(left, leftmost) >= std::min(right, rightmost) || !layout.hasBand(*near.block, band)) continue;
        Outline outline{{Vec2{left, patch.from}, {right, patch.from}, {right, patch.to}, {left, patch.to}}, 4};
        outline.clip(near.edges.left, far.edges.left, 1);
        outline.clip(near.edges.right, far.edges.right, -1);

        const auto first = static_cast<std::uint32_t>(colors_.size());
        const Color &own = patch.color, tint = patch.lift > 0 ? Color{} : band.color;
        const std::uint32_t color = draw::packColor(own.r * tint.r, own.g * tint.g, own.b * tint.b, own.a * tint.a);
        for (std::uint32_t i = 0; int(i) < outline.count; ++i) {
            const Vec2 point = outline.points[i];
            addVertex(near, far, band, patch, point,
                      patch.lift > 0 ? layout.profile.fold(point.x, patch.lift) : band.at(point.x));
            colors_.push_back(color);
            if (i < 2) continue;
            for (const std::uint32_t index : {first, first + i - 1, first + i}) indices_.push_back(index);
        }
    }
}

void RoadMesher::addVertex(const Row& near, const Row& far, const Profile::Band& band, const Patch& patch, Vec2 point,
                           Vec2 section) {
    const double t = point.y;
    const auto mix = [t](auto a, auto b) { return a * (1 - t) + b * t; };
    Vec3 at = mix(near.middle, far.middle) + Vec3{section.x, section.y, 0};
    if (const double grid = t == 0 ? near.grid : t == 1 ? far.grid : 0)
        at = Vec3{std::round(at.x / grid), std::round(at.y / grid), std::round(at.z / grid)} * grid;
    const Vec2 normal = band.normal();
    const double u = (point.x - patch.uSpan.left) / (patch.uSpan.right - patch.uSpan.left);
    vertices_.push_back({float(at.x), float(at.y), float(at.z), float(normal.x), float(normal.y),
                         float(normal.y * mix(near.slope, far.slope)), float(u),
                         float(mix(near.v, far.v > 0 ? far.v : 1))});
}

}  // namespace corsac::track
