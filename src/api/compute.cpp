#include "api/compute.hpp"

#include "api/draw_impl.hpp"
#include "gfx/uploads.hpp"

namespace corsac::api {

void computeFirst(Draw& draw, std::function<void(gfx::Commands&, gfx::Stream&)> work) {
    draw.impl().renderer.uploads().run(std::move(work), 0);
}

}  // namespace corsac::api
