#include "passes/retained_instances.hpp"

#include "passes/overlaps.hpp"
#include "passes/retained_sight.hpp"
#include "passes/retained_store.hpp"

namespace corsac::render {

namespace {

// The matrix of an instance whose chunk has that origin, in a batch that is drawn under `model`.
draw::Affine3 placedUnder(const draw::Affine3& model, const Vec3& origin, const draw::Matrix3x4& rows) {
    const auto axis = [&](int column) { return model.turn(rows[0][column], rows[1][column], rows[2][column]); };
    return {{axis(0), axis(1), axis(2)},
            model.apply(origin.x + rows[0][3], origin.y + rows[1][3], origin.z + rows[2][3])};
}

}  // namespace

void findRetainedChunks(const retained::Drawing& drawing, const DrawList::Options& options, OverlapSplitter* splitter,
                        const std::function<void(const VisibleChunks&)>& draw) {
    const RetainedSight sight(options, drawing.model);
    const draw::Affine3 model{drawing.model.axes, drawing.model.offset - options.origin};
    const bool mirrors = draw::handednessOf(model.axes) < 0;
    VisibleChunks chunks;
    const auto flush = [&] {
        if (chunks.list.empty()) return;
        if (splitter) splitter->endRun();
        draw(chunks);
        chunks.list.clear(), chunks.records.clear();
    };
    const auto add = [&](const retained::Part& part, std::uint32_t index, const RetainedStore::Range& room) {
        const retained::Span& span = part.spans[index];
        const retained::Chunk& chunk = part.chunks[span.item];
        const Frustum::Sight seen = sight.see(part.boxes.at(index));
        draw::Placed::Appearance appearance = chunk.kind->appearance;
        appearance.uses |= drawing.uses;
        if (drawing.blendStyle) appearance.style = (appearance.style & ~draw::styleBlendMask) | *drawing.blendStyle;
        const auto addRange = [&](std::uint32_t first, std::uint32_t end) {
            if (chunks.list.size() == DrawList::mostKept || chunks.instances != room.page->buffer) {
                flush();
                chunks.instances = room.page->buffer;
            }
            chunks.list.push_back({appearance, std::uint32_t(chunks.list.size()) << draw::chunkShift, end - first,
                                   seen.depth, chunk.isMirrored != mirrors, seen.clearOfNear});
            const auto& [x, y, z] = model.axes;
            const Vec3 origin = model.apply(chunk.origin.x, chunk.origin.y, chunk.origin.z);
            chunks.records.push_back({draw::rowsOf(x, y, z, draw::floatsOf(origin)), drawing.color, appearance.style,
                                      appearance.part, room.first + first});
        };
        if (!splitter) return addRange(span.first, span.end);
        const OverlapSplitter::Drawer drawer{std::cref(addRange), std::cref(flush)};
        for (std::uint32_t i = span.first; i < span.end; ++i) {
            const retained::Instance& instance = part.records->instances[i];
            splitter->addInstance(i, placedUnder(drawing.model, chunk.origin, instance.rows),
                                  {instance.color, appearance.style, appearance.part, appearance.uses}, drawer);
        }
    };
    drawing.contents->find(*drawing.stage, sight,
                           [&](const retained::Part& part, std::uint32_t first, std::uint32_t end) {
                               const RetainedStore::Room* room = RetainedStore::roomOf(*part.records);
                               for (; room && first < end; ++first) add(part, first, room->instances);
                           });
    flush();
}

}  // namespace corsac::render
