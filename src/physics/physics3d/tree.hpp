#pragma once

#include "physics3d/space.hpp"

#include <memory>

struct btDbvt;
struct btDbvtNode;

namespace corsac::physics3d {

struct Part;

// Finds the parts in a region, by a tree of their boxes. Several threads may search it at once.
class Tree {
public:
    Tree();
    ~Tree();

    btDbvtNode* add(const Box& box, Part& part);
    void move(btDbvtNode* leaf, const Box& box);
    void remove(btDbvtNode* leaf);

    void within(const Box& box, Visitor<Part&> visit) const;
    // Visits those that a moving box meets, nearer ones first, up to the fraction `most`. The visitor may lower that.
    void along(const Box& box, const Vector& motion, const double& most, Visitor<Part&> visit) const;

private:
    std::unique_ptr<btDbvt> nodes_;
};

}  // namespace corsac::physics3d
