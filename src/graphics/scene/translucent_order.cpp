#include "scene/translucent_order.hpp"

#include "scene/frustum.hpp"
#include "scene/sphere_sight.hpp"
#include "scene/triangle_order.hpp"

namespace corsac::render {

using std::uint32_t;

namespace {

// A section sorts the triangles of so many indices, and each instance counts as at least the second.
constexpr uint32_t mostSortedIndices = 3 * 32768, leastSortCost = 3 * 64;

const draw::Material* materialOfBatch(const draw::Frame& frame, const draw::Batch& batch) {
    const draw::Shading* shading = frame.shadingOf(batch);
    return shading ? shading->material.get() : nullptr;
}

bool hasOwnStages(const draw::Frame& frame, const draw::Batch& batch) {
    const draw::Material* material = materialOfBatch(frame, batch);
    return material && material->stages;
}

// Whether a game's shader may make any of the batch translucent.
bool mayChangeAlpha(const draw::Frame& frame, const draw::Batch& batch) {
    const draw::Shading* shading = frame.shadingOf(batch);
    return shading && shading->changesAlpha() && !hasOwnStages(frame, batch);
}

}  // namespace

void TranslucentOrder::start(const draw::Frame& frame, const draw::View& view, const draw::Optics& optics) {
    frame_ = &frame, sortsAll_ = view.setup.sorts, optics_ = optics;
    firstSorted_ = sortsAll_ ? 0 : view.firstSorted;
    indicesLeft_ = mostSortedIndices;
    items_.clear();
}

std::optional<DrawList::Sorted> TranslucentOrder::choiceFor(const draw::Batch& batch) const {
    using Sorted = DrawList::Sorted;
    const draw::Material* material = materialOfBatch(*frame_, batch);
    if (batch.isQuads || batch.end <= firstSorted_ || batch.retained >= 0 || batch.state.readsTarget() ||
        batch.state.masking == draw::Masking::Write || (material && !material->depthTest))
        return Sorted::None;
    if (!sortsAll_) return Sorted::ModelParts;
    return mayChangeAlpha(*frame_, batch) ? std::nullopt : std::optional(Sorted::All);
}

bool TranslucentOrder::mustPrecede(const draw::Batch& batch) const {
    if (sortsAll_ || items_.empty()) return false;
    const bool isOpaque = batch.isQuads && batch.retained < 0 && batch.rawCall < 0 && batch.shading < 0 &&
                          !(batch.uses & draw::useBlending);
    return !isOpaque;
}

uint32_t TranslucentOrder::gather(const draw::Batch& batch, uint32_t first) {
    const std::optional<DrawList::Sorted> choice = choiceFor(batch);
    const bool allBlend = mayChangeAlpha(*frame_, batch), isWhole = hasOwnStages(*frame_, batch);
    const Frustum frustum(optics_.toClip, optics_.curvature);
    const draw::HalfSpace ahead = matrixRow(optics_.toClip, 2);
    for (uint32_t index = std::max(first, firstSorted_); index < batch.end; ++index) {
        draw::Placed& placed = frame_->instances[index];
        const draw::Placed::Appearance appearance = placed.appearance();
        if (choice && !DrawList::isAmong(*choice, appearance)) {
            if (!sortsAll_ && !items_.empty() && (allBlend || appearance.uses & draw::useBlending)) return index;
            continue;
        }
        const draw::Bounds& bounds = frame_->parts[appearance.part].bounds;
        const draw::Floats position = draw::floatsOf(placed.position() - optics_.origin);
        const Frustum::Box box = Frustum::boxOf(placed.settle(), position, Frustum::Spread(bounds));
        // A shader may move it anywhere, and a line's width is in pixels.
        const bool mayShow = batch.shading >= 0 || appearance.uses & draw::useBeams || frustum.see(box).visible;
        if (!mayShow) continue;
        // Stages of their own draw a whole surface, such as a sea, which is not worth cutting into many draws.
        if (isWhole) {
            items_.push_back({INFINITY, &batch, index, Layering::None});
            continue;
        }
        // An opaque material that its tint fades goes on hiding its own far side.
        const bool isSolid = frame_->paints[appearance.style & draw::stylePaintMask].info & draw::paintSolid;
        const Layering layering = isSolid           ? Layering::None
                                  : bounds.isFlat() ? Layering::DepthFirst
                                                    : Layering::OpaqueFirst;
        const Vec3 center = optics_.curvature.bent({box.center[0], box.center[1], box.center[2]});
        items_.push_back({valueAt(ahead, center), &batch, index, layering});
    }
    return batch.end;
}

// The nearest are served first.
void TranslucentOrder::chooseTriangleSorts(std::span<Item> items) {
    for (std::size_t i = items.size(); i-- > 0;) {
        Item& item = items[i];
        const draw::Part& part = frame_->parts[frame_->instances[item.instance].appearance().part];
        const std::uint32_t cost = std::max(part.indexCount, leastSortCost);
        if (item.layering != Layering::OpaqueFirst || cost > indicesLeft_ || !TriangleOrder::canSort(part)) continue;
        indicesLeft_ -= cost;
        item.sortedIndices = part.indexCount;
        item.layering = Layering::DepthFirst;
    }
}

void TranslucentOrder::flush(std::size_t kept, const Drawer& drawer) {
    const std::span<Item> items = std::span(items_).subspan(kept);
    std::ranges::stable_sort(items, std::greater(), &Item::depth);
    chooseTriangleSorts(items);
    for (std::size_t next = 0; next < items.size();) {
        const Item& first = items[next];
        const auto isAlike = [&](const Item& item) {
            return item.batch == first.batch && item.layering == first.layering &&
                   (item.sortedIndices > 0) == (first.sortedIndices > 0);
        };
        run_.clear();
        std::size_t sortedIndices = 0;
        for (; next < items.size() && isAlike(items[next]); ++next) {
            run_.push_back(items[next].instance);
            sortedIndices += items[next].sortedIndices;
        }
        drawer({*first.batch, run_, first.layering, sortedIndices});
    }
    items_.resize(kept);
}

}  // namespace corsac::render
