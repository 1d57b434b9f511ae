#pragma once

#include "base/range_allocator.hpp"
#include "frame/retained/contents.hpp"
#include "gfx/commands.hpp"
#include "gfx/stream.hpp"

namespace corsac::render {

// The records of retained batches on the GPU. They lie in pages and never move, so a quad can name its paint by its
// place in a page, and one call can draw all that a page holds.
class RetainedStore {
public:
    struct Page {
        gfx::Buffer buffer;
        RangeAllocator rooms;  // in records
    };

    // Some records in a page, which it gives back.
    struct Range {
        Range() = default;
        Range(const Range&) = delete;
        Range& operator=(const Range&) = delete;
        ~Range();

        std::weak_ptr<Page> owner;
        const Page* page = nullptr;
        std::uint32_t first = 0, count = 0;
    };

    struct Room : retained::Room {
        Range quads, paints, instances;
    };

    explicit RetainedStore(gfx::DevicePtr device) : device_(std::move(device)) {}

    // Uploads what the frame's batches lack, and frees empty pages. If there is no room it throws, and changes nothing.
    void prepare(gfx::Commands& commands, gfx::Stream& stream, const draw::Frame& frame);
    // Null until they have been uploaded.
    static const Room* roomOf(const retained::Records& records) { return static_cast<const Room*>(records.room.get()); }

    // The set of shaders/retained_quad.glsl. With no placements it is made once for many calls.
    gfx::Bindings bindingsOf(const Room& room, const gfx::Slice& placements);

private:
    struct Pool {
        std::uint64_t recordBytes;
        std::vector<std::shared_ptr<Page>> pages;
    };

    void place(Pool& pool, std::size_t count, Range& range) const;
    void dropEmptyPages();

    gfx::DevicePtr device_;
    Pool quads_{sizeof(draw::Quad)}, paints_{sizeof(draw::Paint)}, instances_{sizeof(retained::Instance)};
    std::map<std::pair<const Page*, const Page*>, gfx::Bindings> bindings_;
};

}  // namespace corsac::render
