#include "love/graphics/transforms.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <bit>

namespace corsac::love {

Matrix product(const Matrix& outer, const Matrix& inner) {
    return std::bit_cast<Matrix>(glm::make_mat4(outer.data()) * glm::make_mat4(inner.data()));
}

bool isFlat(const Matrix& matrix) { return Affine::of(matrix).matrix() == matrix; }

void Transform::replace(const Matrix& matrix) {
    const Affine plane = Affine::of(matrix);
    deep = isFlat(matrix) ? nullptr : std::make_shared<const Matrix>(matrix);
    flat = deep ? Affine() : plane;
    const auto length = [](float x, float y) { return std::sqrt(x * x + y * y); };
    pixelScale = (length(plane.right.x, plane.down.x) + length(plane.right.y, plane.down.y)) / 2.0;
}

Point Transform::backward(Point point) const {
    return Affine::of(std::bit_cast<Matrix>(glm::inverse(glm::make_mat4(matrix().data()))))(point);
}

}  // namespace corsac::love
