#include "scene/draw_list.hpp"

#include "base/parallel.hpp"
#include "frame/vertex_format.hpp"
#include "scene/frustum.hpp"
#include "scene/triangle_order.hpp"

#include <algorithm>
#include <atomic>

namespace corsac::render {

using std::uint32_t;

namespace {

// What makes a shader so much slower that a large draw should not share it needlessly.
constexpr uint32_t costlyUses = draw::useCutout | draw::useSkin | draw::useBlending | draw::useFringes;
// Draws with fewer indices cost less than the call that would separate them.
constexpr std::uint64_t smallDraw = 20000;
// With fewer groups than this, the order in which they were first drawn is kept, since faces may coincide.
constexpr std::size_t manyGroups = 32;
// Past this many calls, opaque flat meshes keep their order only among themselves, and stop dividing the groups.
constexpr std::size_t manyCalls = 4;
constexpr uint32_t instancesPerChunk = 1024, chunksPerWorker = 4;
// What every device takes, less room for the last group, which may need one for each chunk.
constexpr uint32_t maxCommandsPerCall = 65535 - DrawList::mostKept;
static_assert(DrawList::mostKept >= draw::maxInstances / instancesPerChunk);

bool canShare(draw::Storage* a, draw::Storage* b) { return !a || !b || a == b; }

}  // namespace

void DrawList::write(const Span& span) const {
    const draw::Packing& packing = places_[span.key / 2].packing;
    const bool unpacks = !(span.uses & draw::useSkin);
    const bool shifts = unpacks && packing.offset != Float3{};
    const float step = unpacks ? packing.step : 1;
    const Vec3 origin = options_.origin;
    InstanceRecord* record = out_ + span.place;
    const uint32_t* valueSets = options_.valueSets.empty() ? nullptr : &options_.valueSets[span.first];
    for (const draw::Placed& placed : std::span(frame_->instances).subspan(span.first, span.count)) {
        const draw::Axes axes = placed.axes();
        Vec3 at = placed.position() - origin;
        if (shifts) at = draw::Affine3{axes, at}.apply(packing.offset[0], packing.offset[1], packing.offset[2]);
        const draw::Placed::Appearance appearance = placed.appearance();
        *record++ = {draw::rowsOf(axes[0] * step, axes[1] * step, axes[2] * step, draw::floatsOf(at)), appearance.color,
                     appearance.style, appearance.part, valueSets ? *valueSets++ : 0};
    }
}

void DrawList::start(const draw::Frame& frame, std::span<const PartPlace> places, const Options& options) {
    frame_ = &frame, places_ = places, options_ = options, written_ = 0;
    commands_.clear();
    runs_.clear();
    if (groupOfKey_.size() < 2 * frame.parts.size()) groupOfKey_.resize(2 * frame.parts.size());
}

uint32_t DrawList::build(const draw::Frame& frame, std::span<const PartPlace> places, std::span<const Kept> kept,
                         const Options& options) {
    start(frame, places, options);
    if (chunks_.empty()) chunks_.resize(1);
    Chunk& spans = chunks_[0];
    spans.clear();
    uint32_t total = 0;
    for (const auto& [appearance, place, count, depth, isMirrored, clearOfNear] : kept) {
        const auto [isDrawn, uses, keepsPlace, mayBeSolid, gameCulls] = treatmentOf(appearance);
        if (!isDrawn) continue;
        const uint32_t key = 2 * appearance.part + (gameCulls ? isMirrored : mayBeSolid && clearOfNear && !isMirrored);
        spans.push_back({0, count, key, uses, depth, place, keepsPlace, true});
        total += count;
    }
    for (Span& span : spans) add(span);
    flushGroups();
    return total;
}

uint32_t DrawList::build(const draw::Frame& frame, std::span<const PartPlace> places, uint32_t first, uint32_t end,
                         const Options& options, InstanceRecord* out) {
    start(frame, places, options);
    out_ = out;
    const Frustum frustum(options.toClip, options.curvature, options.within);
    const std::size_t count = (end - first + instancesPerChunk - 1) / instancesPerChunk;
    if (chunks_.size() < count) chunks_.resize(count);
    parallelFor(count, chunksPerWorker, [&](std::size_t chunk, std::size_t stop) {
        for (; chunk < stop; ++chunk) {
            const uint32_t start = first + chunk * instancesPerChunk;
            cull(frustum, start, std::min(start + instancesPerChunk, end), chunks_[chunk]);
            writeIfAlike(chunks_[chunk]);
        }
    });
    unwritten_.clear();
    for (Chunk& chunk : std::span(chunks_).first(count)) {
        for (Span& span : chunk) add(span);
        if (!chunk.empty() && !chunk[0].written) unwritten_.push_back(&chunk);
    }
    flushGroups();
    parallelFor(unwritten_.size(), chunksPerWorker, [&](std::size_t chunk, std::size_t stop) {
        for (; chunk < stop; ++chunk)
            for (const Span& span : *unwritten_[chunk]) write(span);
    });
    return written_;
}

uint32_t DrawList::build(const draw::Frame& frame, std::span<const PartPlace> places, std::span<const uint32_t> order,
                         const Options& options, InstanceRecord* out) {
    start(frame, places, options);
    out_ = out;
    const Frustum frustum(options.toClip, options.curvature, options.within);
    if (chunks_.empty()) chunks_.resize(1);
    Chunk& spans = chunks_[0];
    spans.clear();
    for (const uint32_t index : order) cullAlike(frustum, index, index + 1, spans);
    for (Span& span : spans) {
        options.triangles ? addWithOwnIndices(span) : addInPlace(span);
        write(span);
    }
    return written_;
}

void DrawList::cull(const Frustum& frustum, uint32_t first, uint32_t end, Chunk& spans) const {
    spans.clear();
    const std::span<const uint32_t> masks = options_.lampMasks;
    while (first < end) {
        uint32_t stop = end;
        if (!masks.empty()) {
            while (first < end && !(masks[first] & options_.lampBit)) ++first;
            for (stop = first; stop < end && masks[stop] & options_.lampBit;) ++stop;
        }
        while (first < stop) first = cullAlike(frustum, first, stop, spans);
    }
}

DrawList::Treatment DrawList::treatmentOf(const draw::Placed::Appearance& appearance) const {
    const bool isStroke = appearance.uses & draw::useBeams;
    const bool castsNone = isStroke || (appearance.style & draw::styleBlendMask) == draw::styleAdd ||
                           appearance.style & draw::styleCastsNone;
    const draw::Part& part = frame_->parts[appearance.part];
    const bool isTranslucent = (appearance.uses & (draw::useBlending | draw::useCutout)) == draw::useBlending;
    uint32_t uses = options_.depthOnly ? appearance.uses & ~(draw::useBlending | draw::useFringes) : appearance.uses;
    if (!options_.readsMaps) uses &= ~draw::useMaps;
    // Wherever all of a model's translucent part writes depth, its clear texels are cut out.
    if (appearance.style & draw::styleSorted && options_.layering == Layering::None) uses |= draw::useCutout;
    // Flat meshes are the ones that games lay over each other at one depth, where the later must win.
    const bool keepsPlace =
        !options_.depthOnly && (!options_.regroups || uses & draw::useBlending || part.bounds.isFlat());
    return {.isDrawn = !isAmong(options_.leavesOut, appearance) &&
                       !(options_.leavesOutCutouts && uses & draw::useCutout) &&
                       !(options_.depthOnly && (castsNone || (options_.fromCamera && isTranslucent))),
            .uses = uses,
            .keepsPlace = keepsPlace,
            .mayBeSolid = !keepsPlace && options_.cullsFaces && part.closed && !(uses & draw::useCutout),
            .gameCulls = cullOf(part) != gfx::Cull::None && !isStroke};
}

uint32_t DrawList::cullAlike(const Frustum& frustum, uint32_t first, uint32_t end, Chunk& spans) const {
    draw::Placed* const instances = frame_->instances.data();
    const draw::Placed::Appearance appearance = instances[first].appearance();
    const auto [isDrawn, uses, keepsPlace, mayBeSolid, gameCulls] = treatmentOf(appearance);
    if (!isDrawn) return first + 1;

    const draw::Part& part = frame_->parts[appearance.part];
    const Frustum::Spread bounds(part.bounds);
    const Vec3 origin = options_.origin;
    // A width in pixels has no size in the world, and the GPU drops a line as quickly as a test here would.
    const float margin = appearance.uses & draw::useBeams ? 1e18F : options_.margin;

    uint32_t index = first;
    for (; index < end; ++index) {
        draw::Placed& placed = instances[index];
        const draw::Placed::Appearance own = placed.appearance();
        if (own.part != appearance.part || own.uses != appearance.uses || own.style != appearance.style) break;
        const draw::Axes axes = placed.settle();
        Frustum::Box box = Frustum::boxOf(axes, draw::floatsOf(placed.position() - origin), bounds);
        box.extent += margin;
        const Frustum::Sight sight = frustum.see(box);
        if (!sight.visible) continue;

        const uint32_t key =
            2 * appearance.part + (gameCulls ? draw::handednessOf(axes) < 0
                                             : mayBeSolid && sight.clearOfNear && draw::handednessOf(axes) > 0);
        Span* const last = spans.empty() ? nullptr : &spans.back();
        if (last && last->first + last->count == index && last->key == key && last->uses == uses)
            ++last->count;
        else
            spans.push_back({index, 1, key, uses, sight.depth, 0, keepsPlace});
    }
    return index;
}

// Such a chunk is one command wherever its records lie, so they are written while its instances are in the cache.
void DrawList::writeIfAlike(Chunk& spans) {
    uint32_t count = 0;
    for (const Span& span : spans) {
        if (span.key != spans[0].key || span.uses != spans[0].uses) return;
        count += span.count;
    }
    if (count == 0) return;
    uint32_t place = std::atomic_ref(written_).fetch_add(count, std::memory_order_relaxed);
    for (Span& span : spans) {
        span.place = std::exchange(place, place + span.count);
        write(span);
    }
    spans.resize(1);
    spans[0].count = count, spans[0].written = true;
}

void DrawList::add(Span& span) {
    if (span.keepsPlace) {
        const bool opaque = options_.regroups && !(span.uses & draw::useBlending);
        if (opaque && runs_.size() >= manyCalls) return flats_.push_back(&span);
        if (!groups_.empty() || !flats_.empty()) flushGroups();
        return addInPlace(span);
    }
    if (!groupOfKey_[span.key]) {
        groups_.push_back({.key = span.key, .depth = span.depth});
        groupOfKey_[span.key] = groups_.size();
    }
    Group& group = groups_[groupOfKey_[span.key] - 1];
    group.count += span.count;
    group.uses |= span.uses;
    if (span.written) return group.early.push_back({span.place, span.count, group.unwritten});
    group.unwritten += span.count;
    members_.push_back(&span);
}

void DrawList::flushGroups() {
    const auto indexCount = [&](const Group& group) {
        return std::uint64_t{group.count} * frame_->parts[group.key / 2].indexCount;
    };
    // Leaving out back faces takes a call of its own, which only a large draw repays.
    std::uint64_t solidIndices = 0;
    for (const Group& group : groups_) solidIndices += group.key % 2 * indexCount(group);
    const auto cullsFaces = [&](const Group& group) {
        if (cullOf(frame_->parts[group.key / 2]) != gfx::Cull::None) return group.key % 2 == 1;
        return group.key % 2 && solidIndices > smallDraw;
    };

    order_.clear();
    const bool nearFirst = groups_.size() >= manyGroups;
    for (const Group& group : groups_) {
        const draw::Part& part = frame_->parts[group.key / 2];
        const bool shaded = !options_.depthOnly || group.uses & draw::useCutout || options_.custom;
        // Each pose is a group, and sorting a crowd costs more than it saves in a shadow map.
        const bool isPosedCaster = !shaded && group.uses & draw::useSkin;
        const draw::VertexFormat* format = places_[group.key / 2].format;
        order_.push_back(
            {(group.uses & costlyUses) << 2 | uint32_t{part.geometry->oneSided} << 1 | uint32_t{cullsFaces(group)},
             format ? format->bytes : 0, shaded && part.own ? part.own->id : 0, options_.readsMaps ? part.maps : 0,
             nearFirst && !isPosedCaster ? group.depth : 0, static_cast<uint32_t>(order_.size())});
    }
    if (!std::is_sorted(order_.begin(), order_.end())) std::sort(order_.begin(), order_.end());
    for (const Rank& rank : order_) addGroup(groups_[rank.group], rank.pipeline & 1);
    for (Span* span : members_) {
        Group& group = groups_[groupOfKey_[span->key] - 1];
        span->place = std::exchange(group.next, group.next + span->count);
    }
    for (const Group& group : groups_) groupOfKey_[group.key] = 0;
    groups_.clear();
    members_.clear();
    for (Span* span : flats_) addInPlace(*span);
    flats_.clear();
}

void DrawList::addInPlace(Span& span) {
    if (!span.written) span.place = std::exchange(written_, written_ + span.count);
    addCommand(span.key / 2, joinRun(span.key / 2, span.count, span.uses, cullOf(span.key, span.uses, false)),
               span.place, span.count);
}

void DrawList::addWithOwnIndices(Span& span) {
    span.place = std::exchange(written_, written_ + span.count);
    const uint32_t part = span.key / 2;
    const uint32_t indexCount = joinRun(part, span.count, span.uses, cullOf(span.key, span.uses, false));
    draw::Matrix fromWorld = options_.toClip;
    const auto& [x, y, z] = options_.origin;
    for (std::size_t row = 0; row < 4; ++row)
        fromWorld[12 + row] -= x * fromWorld[row] + y * fromWorld[4 + row] + z * fromWorld[8 + row];
    for (uint32_t i = 0; i < span.count; ++i) {
        const uint32_t firstIndex = options_.triangles->add(*frame_, frame_->instances[span.first + i], fromWorld);
        commands_.push_back({indexCount, 1, firstIndex, places_[part].firstVertex, span.place + i});
    }
    runs_.back().commandCount += span.count;
}

gfx::Cull DrawList::cullOf(const draw::Part& part) const {
    const bool isShadow = options_.depthOnly && !options_.fromCamera;
    const bool hasNoBack = isShadow ? part.geometry->isOutline : part.geometry->oneSided;
    return options_.cull == gfx::Cull::None && hasNoBack ? options_.backFaces : options_.cull;
}

gfx::Cull DrawList::cullOf(uint32_t key, uint32_t uses, bool hidesBack) const {
    if (uses & draw::useBeams) return gfx::Cull::None;
    const gfx::Cull cull = cullOf(frame_->parts[key / 2]);
    if (cull == gfx::Cull::None) return hidesBack ? gfx::Cull::Back : gfx::Cull::None;
    return (cull == gfx::Cull::Back) == (key % 2 == 0) ? gfx::Cull::Back : gfx::Cull::Front;
}

void DrawList::addGroup(Group& group, bool hidesBack) {
    const uint32_t part = group.key / 2,
                   indexCount = joinRun(part, group.count, group.uses, cullOf(group.key, group.uses, hidesBack));
    group.next = std::exchange(written_, written_ + group.unwritten);
    uint32_t done = 0;
    for (const auto& [place, count, after] : group.early) {
        addCommand(part, indexCount, group.next + done, after - done);
        addCommand(part, indexCount, place, count);
        done = after;
    }
    addCommand(part, indexCount, group.next + done, group.unwritten - done);
}

uint32_t DrawList::joinRun(uint32_t partIndex, uint32_t count, uint32_t uses, gfx::Cull cull) {
    const draw::Part& part = frame_->parts[partIndex];
    const bool shaded = !options_.depthOnly || uses & draw::useCutout || options_.custom;
    draw::Storage* own = shaded ? part.own : nullptr;
    draw::Storage* ownEmissive = options_.depthOnly ? nullptr : part.ownEmissive;
    const uint32_t maps = uses & draw::useMaps ? part.maps : 0;
    uint32_t drawn = part.indexCount;
    // Fringes cast no shadow.
    if (const uint32_t faces = part.geometry->faceIndexCount(); options_.depthOnly && part.geometry->fringes.indexCount)
        drawn = std::min(drawn, faces - std::min(faces, part.firstIndex));
    const std::uint64_t indexCount = std::uint64_t{count} * drawn;

    const draw::VertexFormat* format = places_[partIndex].format;

    const auto joins = [&](const Run& run) {
        // In a physical view a few triangles may fill the picture, so a run that can be deferred is kept that way.
        const bool isDeferred = options_.readsMaps && !(run.uses & undeferredUses);
        if (isDeferred && uses & undeferredUses) return false;
        const bool slowsRun = uses & costlyUses & ~run.uses && run.indexCount > smallDraw;
        const bool slowedByRun =
            run.uses & (costlyUses | (options_.readsMaps ? undeferredUses : 0)) & ~uses && indexCount > smallDraw;
        return run.cull == cull && run.format == format && canShare(run.own, own) &&
               canShare(run.ownEmissive, ownEmissive) && run.maps == maps &&
               (!maps || !((run.uses ^ uses) & draw::useRepeats)) && !slowsRun && !slowedByRun &&
               run.commandCount < maxCommandsPerCall;
    };
    if (runs_.empty() || !joins(runs_.back()))
        runs_.push_back({.firstCommand = static_cast<uint32_t>(commands_.size()), .format = format, .cull = cull});
    Run& run = runs_.back();
    run.uses |= uses;
    run.indexCount += indexCount;
    if (own) run.own = own;
    if (ownEmissive) run.ownEmissive = ownEmissive;
    if (maps) run.maps = maps;
    return drawn;
}

void DrawList::addCommand(uint32_t partIndex, uint32_t indexCount, uint32_t place, uint32_t count) {
    if (count == 0) return;
    Run& run = runs_.back();
    gfx::IndexedIndirectDraw* const last = run.commandCount ? &commands_.back() : nullptr;
    if (last && lastPart_ == partIndex && last->firstInstance + last->instances == place) {
        last->instances += count;
    } else {
        commands_.push_back({indexCount, count, places_[partIndex].firstIndex, places_[partIndex].firstVertex, place});
        ++run.commandCount;
    }
    lastPart_ = partIndex;
}

}  // namespace corsac::render
