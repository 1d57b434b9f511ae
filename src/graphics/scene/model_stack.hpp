#pragma once

#include "frame/limits.hpp"
#include "frame/transforms.hpp"

#include <utility>

namespace corsac::draw {

// The stack of model matrices. A rotation is mostly the last thing done to one before a mesh is drawn, so it is only
// noted, and the workers that cull the mesh apply it.
class ModelStack {
public:
    struct Item {
        Axes axes = Affine3{}.axes;
        Floats axis{0, 0, 0, 1};  // the last lane is 1 while `axes` are the identity and `angle` is 0
        Vec3 offset;
        double angle = 0;  // by which `axes` have yet to be turned about `axis`

        void settle() {
            if (angle != 0) axes = turned(axes, axis, std::exchange(angle, 0));
        }
    };

    void pop() { items_.pop(); }
    void reset() { items_.reset(); }

    const Item& top() const { return items_.top(); }
    bool isSettled() const { return __builtin_bit_cast(std::uint64_t, top().angle) << 1 == 0; }
    void settle() { items_.top().settle(); }
    Affine3 matrix() {
        settle();
        return {top().axes, top().offset};
    }
    void setMatrix(const Affine3& matrix) { items_.top() = {matrix.axes, Floats{}, matrix.offset}; }

    // These give false if the stack has to settle first, and this one also if it is full.
    bool tryPush() { return isSettled() && items_.push(); }
    [[gnu::always_inline]] bool tryTranslate(double x, double y, double z) {
        Item& item = items_.top();
        if (item.axis[3] > 0)
            item.offset += Vec3{x, y, z};
        else if (isSettled())
            item.offset = Affine3{item.axes, item.offset}.apply(x, y, z);
        else
            return false;
        return true;
    }
    // The last lane of `axis` is 0.
    [[gnu::always_inline]] bool tryRotate(double angle, Floats axis) {
        if (!isSettled()) return false;
        items_.top().axis = axis, items_.top().angle = angle;
        return true;
    }
    void scale(double x, double y, double z) {
        Item& item = items_.top();
        // An even scale is the same before a rotation as after it.
        if (x != y || x != z) settle();
        item.axes = Affine3{item.axes, {}}.scaled(x, y, z).axes;
        item.axis[3] = 0;
    }

private:
    TransformStack<Item, modelStackDepth> items_;
};

}  // namespace corsac::draw
