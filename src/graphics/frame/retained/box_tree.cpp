#include "frame/retained/box_tree.hpp"

namespace corsac::retained {

BoxTree::BoxTree(std::vector<Box> leaves) : boxes_(std::move(leaves)), starts_{0, std::uint32_t(boxes_.size())} {
    boxes_.reserve(boxes_.size() + boxes_.size() / 7 + 8);
    for (int level = 0; starts_[level + 1] - starts_[level] > 1; ++level) {
        for (std::uint32_t parent = 0; starts_[level] + (parent << fanBits) < starts_[level + 1]; ++parent)
            boxes_.push_back(around(level, parent));
        starts_.push_back(boxes_.size());
    }
}

// The box around those of `level` that have this parent.
Box BoxTree::around(int level, std::uint32_t parent) const {
    Box box;
    const std::uint32_t first = starts_[level] + (parent << fanBits);
    for (std::uint32_t i = first; i < std::min(first + (1U << fanBits), starts_[level + 1]); ++i) box.add(boxes_[i]);
    return box;
}

void BoxTree::set(std::uint32_t leaf, const Box& box) {
    boxes_[leaf] = box;
    for (int level = 0; level + 2 < std::ssize(starts_); ++level) {
        leaf >>= fanBits;
        boxes_[starts_[level + 1] + leaf] = around(level, leaf);
    }
}

}  // namespace corsac::retained
