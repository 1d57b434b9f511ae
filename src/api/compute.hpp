#pragma once

#include "gfx/commands.hpp"
#include "gfx/stream.hpp"

#include <functional>

namespace corsac {
class Draw;
}

namespace corsac::api {

// Has `work` record its commands before any pass of the next frame that is rendered, for a kit's compute programs.
void computeFirst(Draw& draw, std::function<void(gfx::Commands&, gfx::Stream&)> work);

}  // namespace corsac::api
