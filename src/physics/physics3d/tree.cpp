#include "physics3d/tree.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

namespace corsac::physics3d {

namespace {

Box boxOf(const btDbvtNode* node) { return {node->volume.Mins(), node->volume.Maxs()}; }

double areaOf(const btDbvtNode* a, const btDbvtNode* b) {
    Box both = boxOf(a);
    both.add(boxOf(b));
    const Vector size = both.high - both.low;
    return size.x() * size.y() + size.y() * size.z() + size.z() * size.x();
}

// Bullet's own balancing compares addresses. This swaps a child of each node above the leaf with a grandchild, where
// that makes a smaller box, so that bodies made in a row do not become a chain.
void balanceAbove(btDbvtNode* leaf) {
    for (btDbvtNode* node = leaf->parent; node; node = node->parent) {
        double bestGain = 0;
        int bestSide = -1, bestInner = 0;
        for (int side = 0; side < 2; ++side) {
            const btDbvtNode *branch = node->childs[side], *other = node->childs[1 - side];
            if (branch->isleaf()) continue;
            for (int inner = 0; inner < 2; ++inner)
                if (const double gain = areaOf(branch, branch) - areaOf(other, branch->childs[1 - inner]);
                    gain > bestGain)
                    bestGain = gain, bestSide = side, bestInner = inner;
        }
        if (bestSide < 0) continue;
        btDbvtNode* branch = node->childs[bestSide];
        std::swap(node->childs[1 - bestSide], branch->childs[bestInner]);
        node->childs[1 - bestSide]->parent = node;
        branch->childs[bestInner]->parent = branch;
        Merge(branch->childs[0]->volume, branch->childs[1]->volume, branch->volume);
    }
}

// Climbs by the parents, so that no depth of tree needs a stack. `enters` says whether to look inside a node, and
// `firstOf` which of its children comes first.
void walkTree(const btDbvtNode* node, const auto& enters, const auto& firstOf, Visitor<Part&> visit) {
    while (node) {
        if (enters(node)) {
            if (node->isinternal()) {
                node = node->childs[firstOf(node)];
                continue;
            }
            visit(*static_cast<Part*>(node->data));
        }
        while (node->parent && node != node->parent->childs[firstOf(node->parent)]) node = node->parent;
        node = node->parent ? node->parent->childs[node == node->parent->childs[0]] : nullptr;
    }
}

}  // namespace

Tree::Tree() : nodes_(std::make_unique<btDbvt>()) {}

// Bullet would free the nodes by recursion.
Tree::~Tree() {
    while (btDbvtNode* node = nodes_->m_root) {
        while (node->isinternal()) node = node->childs[node->childs[0]->isinternal()];
        nodes_->remove(node);
    }
}

btDbvtNode* Tree::add(const Box& box, Part& part) {
    btDbvtNode* leaf = nodes_->insert(btDbvtVolume::FromMM(box.low, box.high), &part);
    balanceAbove(leaf);
    return leaf;
}

void Tree::move(btDbvtNode* leaf, const Box& box) {
    btDbvtVolume volume = btDbvtVolume::FromMM(box.low, box.high);
    nodes_->update(leaf, volume);
    balanceAbove(leaf);
}

void Tree::remove(btDbvtNode* leaf) { nodes_->remove(leaf); }

void Tree::within(const Box& box, Visitor<Part&> visit) const {
    walkTree(
        nodes_->m_root, [&](const btDbvtNode* node) { return box.meets(boxOf(node)); },
        [](const btDbvtNode* /*node*/) { return 0; }, visit);
}

void Tree::along(const Box& box, const Vector& motion, const double& most, Visitor<Part&> visit) const {
    const auto enters = [&](const btDbvtNode* node) {
        const auto [enter, leave] = boxOf(node).crossing(box, motion);
        return enter <= std::min(leave, most);
    };
    const auto firstOf = [&](const btDbvtNode* node) {
        return int{(node->childs[0]->volume.Center() - node->childs[1]->volume.Center()).dot(motion) > 0};
    };
    walkTree(nodes_->m_root, enters, firstOf, visit);
}

}  // namespace corsac::physics3d
