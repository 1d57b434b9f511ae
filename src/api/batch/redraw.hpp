#pragma once

#include "api/batch/state.hpp"

namespace corsac::api {

// Gives `drawing` its Scale, and makes the batch's kept calls again where they are in sight and were made at another.
// The drawing has its contents and its transform.
void fitToPixels(Draw& draw, BatchState& batch, retained::Drawing& drawing);

}  // namespace corsac::api
