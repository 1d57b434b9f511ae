#include "frame/lamps.hpp"

#include "base/fail.hpp"
#include "frame/limits.hpp"
#include "frame/numbers.hpp"

namespace corsac::draw {

const ShadowOptions& checkedShadows(const char* call, const ShadowOptions& options) {
    if (options.cascades < 1 || options.cascades > 4)
        fail("{}: the shadows have {} cascades; pass 1 to 4", call, options.cascades);
    requireUsable(call, "distance split blend filter bias normalBias", options.distance, options.split, options.blend,
                  options.filter, options.bias, options.normalBias);
    if (options.size < 16 || options.size > maxShadowSize)
        fail("{}: the shadows' size is {}; pass 16 to {}", call, options.size, maxShadowSize);
    if (options.clearance) requirePositive(call, "the shadows' clearance", *options.clearance);
    return options;
}

Lamp checkedLamp(const char* call, const PointLight& light, const std::optional<Cone>& cone,
                 const LampOptions& options) {
    Lamp lamp{.light = light, .options = options};
    if (!(options.softness >= 0 && options.softness <= 1))
        fail("{}: softness is {:g}; pass 0 for a sharp edge, to 1 for light that fades from the middle", call,
             options.softness);
    if (options.shadows) {
        const double radius = light.radius;
        const double clearance = checkedShadows(call, *options.shadows).clearance.value_or(std::min(radius / 50, 0.1));
        lamp.options.shadows->clearance = std::clamp(clearance, radius * 1e-9, radius * 0.99);
    }
    if (!cone) return lamp;
    requireUsable(call, "dir", cone->dir);
    const double length = std::hypot(cone->dir.x, cone->dir.y, cone->dir.z);
    if (length < 1e-30)
        fail("{}: a spot light's direction has no length; pass the way that it shines, such as 0, -1, 0", call);
    if (!(cone->angle >= 0 && cone->angle <= pi))
        fail("{}: angle is {:g}; pass half of the cone in radians, from 0 to pi, such as math.rad(30)", call,
             cone->angle);
    lamp.axis = cone->dir / length;
    lamp.angle = cone->angle;
    return lamp;
}

}  // namespace corsac::draw
