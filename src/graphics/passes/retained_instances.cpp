#include "passes/retained_instances.hpp"

#include "passes/retained_sight.hpp"
#include "passes/retained_store.hpp"

namespace corsac::render {

void findRetainedChunks(const retained::Drawing& drawing, const DrawList::Options& options,
                        const std::function<void(const VisibleChunks&)>& draw) {
    const RetainedSight sight(options, drawing.model);
    const draw::Affine3 model{drawing.model.axes, drawing.model.offset - options.origin};
    const bool mirrors = draw::handednessOf(model.axes) < 0;
    VisibleChunks chunks;
    const auto flush = [&] {
        if (!chunks.list.empty()) draw(chunks);
        chunks.list.clear(), chunks.records.clear();
    };
    const auto add = [&](const retained::Part& part, std::uint32_t index, const RetainedStore::Range& room) {
        const retained::Span& span = part.spans[index];
        const auto& [kind, origin, isMirrored] = part.chunks[span.item];
        const Frustum::Sight seen = sight.see(part.boxes.at(index));
        if (chunks.list.size() == DrawList::mostKept || chunks.instances != room.page->buffer) {
            flush();
            chunks.instances = room.page->buffer;
        }
        draw::Placed::Appearance appearance = kind->appearance;
        appearance.uses |= drawing.uses;
        if (drawing.blendStyle) appearance.style = (appearance.style & ~draw::styleBlendMask) | *drawing.blendStyle;
        chunks.list.push_back({appearance, std::uint32_t(chunks.list.size()) << draw::chunkShift, span.end - span.first,
                               seen.depth, isMirrored != mirrors, seen.clearOfNear});
        const auto& [x, y, z] = model.axes;
        chunks.records.push_back({draw::rowsOf(x, y, z, draw::floatsOf(model.apply(origin.x, origin.y, origin.z))),
                                  drawing.color, appearance.style, appearance.part, room.first + span.first});
    };
    drawing.contents->find(*drawing.stage, sight,
                           [&](const retained::Part& part, std::uint32_t first, std::uint32_t end) {
                               const RetainedStore::Room* room = RetainedStore::roomOf(*part.records);
                               for (; room && first < end; ++first) add(part, first, room->instances);
                           });
    flush();
}

}  // namespace corsac::render
