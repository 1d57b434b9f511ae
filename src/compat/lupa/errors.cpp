#include "lupa/errors.hpp"

#include "base/fail.hpp"
#include "frame/limits.hpp"

namespace corsac::lupa {

void checkLighting(const Lighting& lighting) {
    if (lighting.lights.size() > draw::maxLights)
        failAsLupa(fmt::format("at most 8 lights in a frame, got {}", lighting.lights.size()),
                   "draw:pointLight adds up to 1024 more");
    bool hasCaster = false;
    for (const Light& light : lighting.lights) {
        if (!light.dir && !light.pos)
            failAsLupa("a light needs a dir, or a pos and a radius", "for a sun, pass { dir = {-1, -2, -1} }");
        if (!light.dir || light.angle || !light.shadows || hasCaster) continue;
        hasCaster = true;
        if (const int cascades = light.shadows->cascades; cascades < 1 || cascades > 4)
            failAsLupa(fmt::format("shadows take 1 to 4 cascades, got {}", cascades),
                       "leave `cascades` out for the default of 4");
    }
}

void checkVertices(std::size_t numbers, int stride) {
    if ((stride == 8 || stride == 9) && numbers % stride)
        failAsLupa(fmt::format("mesh vertices must be {} floats each; got {}", stride, numbers),
                   "a vertex is x, y, z, nx, ny, nz, u, v, and at stride 9 a tile; pass the stride on every update");
}

}  // namespace corsac::lupa
