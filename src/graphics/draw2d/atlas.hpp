#pragma once

#include "base/range_allocator.hpp"

namespace corsac::render {

// Shares the pages of an array image among small textures. A slot's sides are powers of two and it is aligned to them,
// so it stays apart from its neighbours in every mip level down to its shorter side.
class Atlas {
public:
    static constexpr int pageSize = 1024;
    static constexpr int pageLevels = 10;
    static constexpr int maxSide = 512;

    struct Slot {
        int page = 0, x = 0, y = 0, width = 0, height = 0;
        std::uint64_t cell = 0;
    };

    explicit Atlas(int maxPages);

    // Nothing if the size is over maxSide or every page is full.
    std::optional<Slot> allocate(int width, int height);
    void free(const Slot& slot);
    int pagesNeeded() const;

private:
    // Squares, in Morton order. Slots that are not square are equal strips of one.
    RangeAllocator cells_;
    // By the strips' size, then by cell: a bit for each strip that is free. Full cells are left out.
    std::map<std::pair<int, int>, std::map<std::uint64_t, std::uint32_t>> freeStrips_;
};

}  // namespace corsac::render
