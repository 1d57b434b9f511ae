#include "draw/transforms.hpp"

#include "draw/numbers.hpp"

namespace corsac::draw {

Affine2 Affine2::rotated(double angle) const {
    const double sine = std::sin(angle), cosine = std::cos(angle);
    return {turn(cosine, sine), turn(-sine, cosine), offset};
}

bool Affine2::usable() const { return draw::usable(across.x, across.y, up.x, up.y, offset.x, offset.y); }

}  // namespace corsac::draw
