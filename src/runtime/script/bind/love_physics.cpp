#include "love/physics/engine.hpp"
#include "script/boundary.hpp"

extern "C" {
#include "script/c/love_physics.h"
}

int corsac_love_step(double world, float seconds, int velocityIterations, int positionIterations, void (*callback)(),
                     double* cells) {
    return corsac::script::guarded(
        [&] { corsac::love::physics::step(world, seconds, velocityIterations, positionIterations, callback, cells); });
}
