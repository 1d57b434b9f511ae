#pragma once

#include "frame/lanes.hpp"

#include <bit>
#include <cmath>
#include <vector>

namespace corsac::retained {

// An upright box, which starts empty. The last lanes mean nothing.
struct Box {
    draw::Floats low = draw::Floats{} + INFINITY, high = draw::Floats{} - INFINITY;

    static Box everywhere() { return {draw::Floats{} - 1e30F, draw::Floats{} + 1e30F}; }
    bool isEmpty() const { return low[0] > high[0]; }
    void add(draw::Floats point) { add({point, point}); }
    void add(const Box& other) { low = draw::lower(low, other.low), high = draw::higher(high, other.high); }
};

enum class Overlap : std::uint8_t { None, Some, All };

// A list of boxes, with a box around each eight neighbours, and so on upwards. It keeps their order, which is the order
// of drawing, so it finds them quickly only if neighbours in the list lie near each other.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(std::vector<Box> leaves);

    Box whole() const { return boxes_.empty() ? Box{} : boxes_.back(); }
    const Box& at(std::uint32_t leaf) const { return boxes_[leaf]; }
    void set(std::uint32_t leaf, const Box& box);
    std::size_t bytes() const { return boxes_.size() * sizeof(Box); }

    // Calls `visit(first, end)`, in order, with the ranges of those leaves whose Overlap, by `test`, is not None.
    template <class Test, class Visit>
    void find(std::uint32_t first, std::uint32_t end, const Test& test, const Visit& visit) const {
        if (first >= end) return;
        const int level = (static_cast<int>(std::bit_width(first ^ (end - 1))) + fanBits - 1) / fanBits;
        findUnder(level, first, end, test, visit);
    }

private:
    static constexpr int fanBits = 3;

    // The leaves all lie under one box of that level.
    template <class Test, class Visit>
    void findUnder(int level, std::uint32_t first, std::uint32_t end, const Test& test, const Visit& visit) const {
        const Box& box = boxes_[starts_[level] + (first >> fanBits * level)];
        const Overlap overlap = box.isEmpty() ? Overlap::None : test(box);
        if (overlap == Overlap::None) return;
        if (overlap == Overlap::All || level == 0) return visit(first, end);
        const std::uint32_t last = (1U << fanBits * (level - 1)) - 1;
        for (; first < end; first = (first | last) + 1)
            findUnder(level - 1, first, std::min((first | last) + 1, end), test, visit);
    }
    Box around(int level, std::uint32_t parent) const;

    std::vector<Box> boxes_;             // level after level, from the leaves up
    std::vector<std::uint32_t> starts_;  // of each level, and then the end of the last
};

}  // namespace corsac::retained
