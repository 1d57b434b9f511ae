#include "passes/retained_store.hpp"

#include "programs/programs.hpp"

#include <set>

namespace corsac::render {

namespace {

constexpr std::uint64_t smallestPage = 256 << 10, largestPage = 32 << 20;

// A frame's table starts with paints for tiles, which no quad names. They are left out.
std::uint32_t placeOfPaint(std::uint32_t paint, std::uint32_t base) {
    return base + (paint ? paint - draw::tileLayers : 0);
}

void writeQuadsAndPaints(const retained::Records& records, std::uint32_t base, draw::Quad* quads, draw::Paint* paints) {
    using namespace draw;
    const std::span<const Paint> table = records.paints.table();
    paints[0] = table[0];
    std::ranges::copy(table.subspan(firstTilePaint + tileLayers), paints + 1);
    for (Quad quad : records.quads) {
        const uint paint = quad.style & stylePaintMask;
        if ((quad.style >> styleKindShift & 7) == kindRichTriangle) {
            auto corners = std::bit_cast<Corners>(table[paint]);
            corners.paint = placeOfPaint(corners.paint, base);
            paints[placeOfPaint(paint, 0)] = std::bit_cast<Paint>(corners);
        }
        quad.style = (quad.style & ~stylePaintMask) | placeOfPaint(paint, base);
        *quads++ = quad;
    }
}

}  // namespace

RetainedStore::Range::~Range() {
    if (const auto alive = owner.lock()) alive->rooms.free(first, count);
}

void RetainedStore::place(Pool& pool, std::size_t count, Range& range) const {
    if (count == 0) return;
    const auto takes = [&](const std::shared_ptr<Page>& page) {
        const std::optional<std::uint64_t> first = page->rooms.allocate(count);
        if (first) range.owner = page, range.page = page.get(), range.first = *first, range.count = count;
        return first.has_value();
    };
    if (std::ranges::any_of(pool.pages, takes)) return;
    std::uint64_t total = 0;
    for (const auto& page : pool.pages) total += page->buffer.size();
    const std::uint64_t capacity =
        std::max<std::uint64_t>(count, std::clamp(total, smallestPage, largestPage) / pool.recordBytes);
    takes(pool.pages.emplace_back(
        std::make_shared<Page>(Page{device_->createBuffer(capacity * pool.recordBytes), RangeAllocator(capacity)})));
}

void RetainedStore::dropEmptyPages() {
    for (Pool* pool : {&quads_, &paints_, &instances_})
        if (std::erase_if(pool->pages, [](const auto& page) { return page->rooms.used() == 0; })) bindings_.clear();
}

void RetainedStore::prepare(gfx::Commands& commands, gfx::Stream& stream, const draw::Frame& frame) {
    std::vector<std::pair<retained::Records*, std::unique_ptr<Room>>> placed;
    std::set<const retained::Records*> seen;
    struct Copies {
        gfx::Buffer from;
        std::vector<gfx::BufferCopy> ranges;
    };
    std::map<const Page*, std::vector<Copies>> copies;
    const auto stage = [&](const Pool& pool, const Range& range) {
        gfx::Slice staged = stream.allocate(range.count * pool.recordBytes);
        std::vector<Copies>& list = copies[range.page];
        if (list.empty() || list.back().from != staged.buffer) list.push_back({staged.buffer, {}});
        list.back().ranges.push_back({staged.offset, range.first * pool.recordBytes, range.count * pool.recordBytes});
        return staged;
    };
    const auto add = [&](retained::Records& records) {
        Room& room = *placed.emplace_back(&records, std::make_unique<Room>()).second;
        if (!records.quads.empty()) {
            place(quads_, records.quads.size(), room.quads);
            place(paints_, records.paints.table().size() - draw::tileLayers, room.paints);
            auto* const quads = stage(quads_, room.quads).as<draw::Quad>();
            writeQuadsAndPaints(records, room.paints.first, quads, stage(paints_, room.paints).as<draw::Paint>());
        }
        place(instances_, records.instances.size(), room.instances);
        if (room.instances.page)
            std::ranges::copy(records.instances, stage(instances_, room.instances).as<retained::Instance>());
    };
    try {
        for (const auto& records : frame.retainedUploads)
            if (!records->room && seen.insert(records.get()).second) add(*records);
    } catch (...) {
        placed.clear();
        dropEmptyPages();
        throw;
    }
    for (const auto& [page, list] : copies)
        for (const auto& [from, ranges] : list) commands.copy(from, page->buffer, ranges);
    for (auto& [records, room] : placed) records->room = std::move(room);
    dropEmptyPages();
}

gfx::Bindings RetainedStore::bindingsOf(const Room& room, const gfx::Slice& placements) {
    const auto made = [&](const gfx::Slice& table) -> gfx::Bindings {
        // The first is the table of spans, which a mixed stage declares and does not read here.
        return {{0, room.paints.page->buffer},
                {BindRetainedPlacements, table},
                {BindRetainedQuads, room.quads.page->buffer},
                {BindRetainedPaints, room.paints.page->buffer}};
    };
    if (placements) return made(placements);
    gfx::Bindings& kept = bindings_[{room.quads.page, room.paints.page}];
    if (!kept) kept = made(room.paints.page->buffer);
    return kept;
}

}  // namespace corsac::render
