#pragma once

// love::physics::step. Lua must not compile the call, since it calls back.
int corsac_love_step(double world, float seconds, int velocityIterations, int positionIterations,
                     void (*callback)(void), double* cells);
