#include "passes/retained_quads.hpp"

#include "frame/retained/flat_sight.hpp"
#include "passes/overlaps.hpp"
#include "passes/retained_sight.hpp"

namespace corsac::render {

namespace {

constexpr draw::Stages retainedQuadStages{"retained_quad.vert", "surface.frag"},
    retainedMixedStages{"retained_quad_mixed.vert", "surface_mixed.frag"};
// How far smooth edges and snapped text may reach past their boxes.
constexpr double spillPixels = 2;
// What every device takes in one indirect call.
constexpr std::size_t maxRetainedCommands = 65535;

// Takes a record's point p to axes * (p - anchor) + offset, relative to the view's origin. The anchor lies near what is
// in sight, so that floats lose nothing there. shaders/retained_quad.glsl has the same layouts.
struct Placement {
    Float4 axes;
    std::array<float, 2> offset, anchor;
};

struct RetainedPush {
    Float4x4 toClip;
    Placement placement;
    std::uint32_t color, keptStyle, addedStyle, unused;
};

// The point of the plane z = 0 that is in the middle of a flat view, or under the origin of a 3D one.
Vec2 middleOf(const BatchPass& pass) {
    const draw::Matrix& toClip = pass.culling.toClip;
    const Vec2 origin{pass.culling.origin.x, pass.culling.origin.y};
    return pass.view & draw::viewPerspective ? origin : origin - Vec2{toClip[12] / toClip[0], toClip[13] / toClip[5]};
}

class RetainedQuadDrawer {
public:
    RetainedQuadDrawer(Encoder& encoder, const BatchPass& pass, const draw::Batch& batch, OverlapSplitter* splitter)
        : encoder_(encoder), pass_(pass), batch_(batch), drawing_(*encoder.frame.retained[batch.retained]),
          splitter_(splitter) {}

    void draw() {
        anchor_ = findAnchor();
        const draw::Shading* shading = encoder_.frame.shadingOf(batch_);
        const double reach = shading && shading->program->hasVertex ? shading->options.reach.value_or(1e18) : 0;
        if (pass_.clipsIn && !(pass_.view & draw::viewPerspective)) {
            addVisible(retained::FlatSight(shownRect(reach), drawing_.transform, anchor_));
        } else {
            DrawList::Options options = pass_.culling;
            options.margin = float(reach);
            if (const std::optional<gfx::PixelRect>& scissor = encoder_.call.scissor)
                for (std::size_t column = 0; column < 16; column += 4) {
                    options.toClip[column] /= 1 + 2 * spillPixels / std::max(scissor->width, 1);
                    options.toClip[column + 1] /= 1 + 2 * spillPixels / std::max(scissor->height, 1);
                }
            const auto& [across, up, offset] = drawing_.transform;
            const auto axisOf = [](Vec2 side) { return draw::floatsOf(Vec3{side.x, side.y, 0}); };
            addVisible(RetainedSight(options,
                                     draw::Affine3{{axisOf(across), axisOf(up), axisOf({})}, {offset.x, offset.y, 0}}));
        }
        flush();
    }

private:
    // What the scissor of a flat view leaves, and a little more, in the view's coordinates.
    Rect shownRect(double reach) const {
        const auto [x, y, width, height] = *encoder_.call.scissor;
        const draw::Layout& layout = pass_.clipsIn->layout;
        const Vec2 a = layout.fromPixels({x - spillPixels, y - spillPixels});
        const Vec2 b = layout.fromPixels({x + width + spillPixels, y + height + spillPixels});
        return {a.x - reach, std::min(a.y, b.y) - reach, b.x - a.x + 2 * reach, std::fabs(b.y - a.y) + 2 * reach};
    }

    template <class Sight>
    void addVisible(const Sight& sight) {
        drawing_.contents->find(*drawing_.stage, sight, [&](retained::Part& part, draw::uint first, draw::uint end) {
            if (part.calls.empty()) return add(*part.records, part.spans[first].first, part.spans[end - 1].end);
            for (; first < end; ++first) addSpan(part, part.spans[first]);
        });
    }

    Vec2 findAnchor() const {
        const Vec2 middle = middleOf(pass_), at = drawing_.transform.inverse().apply(middle.x, middle.y);
        const retained::Box box = drawing_.contents->bounds();
        // Whole, so that positions on a grid stay exact. fmin passes over the NaN of a transform with no inverse.
        const auto within = [&](double value, int axis) {
            return std::isnan(value) ? 0 : std::round(std::fmax(std::fmin(value, box.high[axis]), box.low[axis]));
        };
        return {float(within(at.x, 0)), float(within(at.y, 1))};
    }

    Placement placementOf(const draw::Affine2& toWorld, Vec2 anchor) const {
        const Vec2 at = toWorld.apply(anchor.x, anchor.y);
        const auto& [across, up, offset] = toWorld;
        return {{float(across.x), float(across.y), float(up.x), float(up.y)},
                {float(at.x - pass_.culling.origin.x), float(at.y - pass_.culling.origin.y)},
                {float(anchor.x), float(anchor.y)}};
    }

    // The reverse of placementOf.
    draw::Affine2 transformOf(const Placement& placement) const {
        const auto& [axes, offset, anchor] = placement;
        const Vec2 at{offset[0] + pass_.culling.origin.x, offset[1] + pass_.culling.origin.y};
        return draw::Affine2{{axes[0], axes[1]}, {axes[2], axes[3]}, at}.translated(-anchor[0], -anchor[1]);
    }

    // In the batch's coordinates, what puts text that was snapped to a pixel on the nearest pixel of this drawing.
    Vec2 shiftOf(const retained::Drawn& drawn) const {
        if (!drawn.snap || drawing_.scale.pose != retained::Scale::Pose::Upright) return {};
        const draw::Affine2& toPixels = drawing_.toPixels;
        const Vec2 exact = toPixels.apply(drawn.snap->start.x, drawn.snap->start.y);
        const Vec2 perUnit{toPixels.across.x, toPixels.up.y};
        const Vec2 miss = retained::nearestPixel(exact) - exact - drawn.snap->shift * perUnit;
        return std::fabs(miss.x) + std::fabs(miss.y) < 1e-4 ? Vec2{} : Vec2{miss.x / perUnit.x, miss.y / perUnit.y};
    }

    void addSpan(retained::Part& part, const retained::Span& span) {
        if (span.item < 0) return add(*part.records, span.first, span.end);
        retained::CallGroup& group = part.groups[span.item / retained::CallGroup::size];
        const retained::Redrawing* redrawing = group.nearest(drawing_.scale, part.scale);
        if (redrawing && !redrawing->records->room) redrawing = nullptr;
        const retained::Drawn& drawn =
            redrawing ? redrawing->calls[span.item % retained::CallGroup::size] : part.calls[span.item].drawn;
        const Vec2 shift = shiftOf(drawn);
        const draw::Affine2 toWorld = drawing_.transform.translated(shift.x, shift.y);
        if (redrawing)
            add(*redrawing->records, drawn.first, drawn.end, placementOf(toWorld.times(redrawing->toBatch), {}));
        else
            add(*part.records, drawn.first, drawn.end,
                shift == Vec2{} ? std::nullopt : std::optional(placementOf(toWorld, anchor_)));
    }

    // With no placement, the records take the drawing's own.
    void add(const retained::Records& records, draw::uint first, draw::uint end,
             const std::optional<Placement>& placement = {}) {
        const RetainedStore::Room* room = RetainedStore::roomOf(records);
        if (!room || first == end) return;
        if (!splitter_) return addRange(records, room, first, end, placement);
        splitter_->addQuads(
            records.quads, first, end, placement ? transformOf(*placement) : drawing_.transform,
            {[&](draw::uint from, draw::uint to) { addRange(records, room, from, to, placement); }, [&] { flush(); }});
    }

    void addRange(const retained::Records& records, const RetainedStore::Room* room, draw::uint first, draw::uint end,
                  const std::optional<Placement>& placement) {
        if (room_ && (room->quads.page != room_->quads.page || room->paints.page != room_->paints.page)) flush();
        for (auto run = std::ranges::upper_bound(records.runs, first, {}, &retained::Records::Run::end); first < end;) {
            if (commands_.size() == maxRetainedCommands || !retained::addOwnTextures(own_, run->own)) {
                flush();
                own_ = run->own;
            }
            room_ = room;
            uses_ |= records.lateUses;
            const draw::uint stop = std::min({end, run->end, first + QuadStore::quadsPerCommand});
            addCommand(room->quads.first + first, stop - first, placement ? numberOf(*placement) : 0);
            first = stop;
            if (first == run->end) ++run;
        }
    }

    // From 1.
    draw::uint numberOf(const Placement& placement) {
        using Bits = std::array<std::uint32_t, sizeof placement / 4>;
        if (placements_.empty() || std::bit_cast<Bits>(placements_.back()) != std::bit_cast<Bits>(placement))
            placements_.push_back(placement);
        return placements_.size();
    }

    void addCommand(draw::uint first, draw::uint count, draw::uint placement) {
        gfx::IndexedIndirectDraw* const last = commands_.empty() ? nullptr : &commands_.back();
        if (last && last->firstInstance == placement && last->baseVertex / 4 + last->count / 6 == first &&
            last->count / 6 + count <= QuadStore::quadsPerCommand)
            last->count += 6 * count;
        else
            commands_.push_back({6 * count, 1, 0, int(4 * first), placement});
        (pass_.culling.depthOnly ? encoder_.counts.shadowTriangles : encoder_.counts.triangles) +=
            std::uint64_t{2} * count;
    }

    void flush() {
        if (commands_.empty()) return;
        if (splitter_) splitter_->endRun();
        Stores& stores = encoder_.stores;
        gfx::DrawCall& call = encoder_.call;
        const bool isMixed = own_.size() > 1;
        // First, since it may draw the sky.
        encoder_.setProgram(pass_, batch_, isMixed ? retainedMixedStages : retainedQuadStages,
                            {.uses = drawing_.stage->uses | drawing_.uses | drawing_.quadUses | uses_,
                             .batchSlots = isMixed ? BatchSlots::countFor(own_.size(), stores.device->info()) : 0});
        if (isMixed)
            encoder_.bindSlots(own_);
        else
            encoder_.bindTextures(own_.empty() ? nullptr : own_[0]);
        call.bindings[InstanceSet] = stores.retained.bindingsOf(
            *room_, placements_.empty() ? gfx::Slice() : stores.stream.copy(std::span<const Placement>(placements_)));
        call.push.set(RetainedPush{
            draw::load<Float4x4>(call.push.bytes.data()), placementOf(drawing_.transform, anchor_), drawing_.color,
            drawing_.blendStyle ? ~draw::styleBlendMask : ~0U, drawing_.blendStyle.value_or(0), 0});
        stores.quads.setCommands(call, stores.stream, commands_);
        encoder_.draw();
        commands_.clear(), placements_.clear(), own_.clear();
        room_ = nullptr;
    }

    Encoder& encoder_;
    const BatchPass& pass_;
    const draw::Batch& batch_;
    const retained::Drawing& drawing_;
    OverlapSplitter* splitter_;
    Vec2 anchor_;

    // Of the call that is being gathered.
    const RetainedStore::Room* room_ = nullptr;
    std::vector<draw::Storage*> own_;
    draw::uint uses_ = 0;
    std::vector<Placement> placements_;
    std::vector<gfx::IndexedIndirectDraw> commands_;
};

}  // namespace

void drawRetainedQuads(Encoder& encoder, const BatchPass& pass, const draw::Batch& batch, OverlapSplitter* splitter) {
    RetainedQuadDrawer(encoder, pass, batch, splitter).draw();
}

}  // namespace corsac::render
