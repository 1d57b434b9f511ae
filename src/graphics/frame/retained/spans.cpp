#include "frame/retained/spans.hpp"

#include "frame/path_records.hpp"

namespace corsac::retained {

namespace {

Box boxAround(std::span<const draw::Quad> quads) {
    using draw::Floats;
    Box box;
    for (const draw::Quad& quad : quads) {
        const Floats corner{quad.x, quad.y, 0, 0}, across{quad.ux, quad.uy, 0, 0}, up{quad.vx, quad.vy, 0, 0};
        if (draw::isPath(quad)) {
            const auto [x, y, width, height] = draw::pathBounds(&quad);
            box.add({draw::floatsOf(Vec3{x, y, 0}), draw::floatsOf(Vec3{x + width, y + height, 0})});
        } else if ((quad.style >> draw::styleKindShift & 7) >= draw::kindTriangle) {
            for (const Floats point : {corner, across, up}) box.add(point);
        } else {
            box.add({corner + draw::lower(across, Floats{}) + draw::lower(up, Floats{}),
                     corner + draw::higher(across, Floats{}) + draw::higher(up, Floats{})});
        }
    }
    return box;
}

// Whether the depth buffer leaves it to the order to say what shows.
bool dependsOnOrder(const draw::Shading* shading) {
    const draw::Material* material = shading ? shading->material.get() : nullptr;
    return shading && (shading->changesAlpha() || (material && !(material->depthTest && material->depthWrite)));
}

class Divider {
public:
    Divider(const Recorded& recorded, KindLibrary& library, Part& part)
        : recorded_(recorded), part_(part), chunker_(recorded.frame, recorded.paints, library, part, boxes_) {}

    void run() {
        const std::span<const draw::Batch> batches = recorded_.frame.batches;
        for (uint first = 0, end = 0; first < batches.size(); first = end) {
            Stretch stretch{.setting = settingOf(batches[first]), .first = uint(part_.spans.size())};
            for (; end < batches.size() && settingOf(batches[end]) == stretch.setting; ++end)
                stretch.uses |= batches[end].uses;
            const draw::Batch& batch = batches[first];
            const bool erasesMask = batch.state.masking == draw::Masking::Restart;
            if (!batch.isQuads)
                chunker_.add(batch.first, batches[end - 1].end, dependsOnOrder(recorded_.frame.shadingOf(batch)));
            else if (!erasesMask)
                addQuads(batch.first, batches[end - 1].end, end);
            stretch.end = part_.spans.size();
            if (erasesMask || stretch.end > stretch.first) part_.stretches.push_back(std::move(stretch));
        }
        part_.boxes = BoxTree(std::move(boxes_));
    }

private:
    Setting settingOf(const draw::Batch& batch) const {
        return {batch.isQuads, batch.state, batch.shading < 0 ? Shader{} : recorded_.shaders[batch.shading]};
    }

    void addQuads(uint first, uint end, uint endBatch) {
        for (; nextCall_ < part_.calls.size() && recorded_.batchOfCall[nextCall_] < endBatch; ++nextCall_) {
            const Drawn& drawn = part_.calls[nextCall_].drawn;
            addPlain(first, drawn.first);
            addCall(drawn);
            first = drawn.end;
        }
        addPlain(first, end);
    }

    void addPlain(uint first, uint end) {
        for (; first < end; first += recorded_.quadsInSpan) {
            const Span& span = part_.spans.emplace_back(Span{first, std::min(first + recorded_.quadsInSpan, end)});
            boxes_.push_back(boxAround(recorded_.quads.subspan(first, span.end - first)));
        }
    }

    // At another size, glyphs reach a little further, and text that was too small to draw appears.
    void addCall(const Drawn& drawn) {
        part_.spans.push_back({drawn.first, drawn.end, int(nextCall_)});
        const Box box = boxAround(recorded_.quads.subspan(drawn.first, drawn.end - drawn.first));
        const float size = std::min(box.high[0] - box.low[0], box.high[1] - box.low[1]), more = 1 + size / 16;
        const draw::Floats reach{more, more, 0, 0};
        boxes_.push_back(box.isEmpty() ? Box::everywhere() : Box{box.low - reach, box.high + reach});
        if (!box.isEmpty()) part_.groups[nextCall_ / CallGroup::size].start = {box.low[0], box.low[1]};
    }

    const Recorded& recorded_;
    Part& part_;
    std::vector<Box> boxes_;
    Chunker chunker_;
    uint nextCall_ = 0;
};

}  // namespace

void divide(const Recorded& recorded, KindLibrary& library, Part& part) { Divider(recorded, library, part).run(); }

}  // namespace corsac::retained
