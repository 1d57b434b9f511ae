// The step of craft, which are copied to the engine and back without allocating.

#include <corsac/track.hpp>

#include "script/boundary.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

extern "C" {
#include "script/c/track.h"
}

using namespace corsac;
using namespace corsac::script;

static_assert(sizeof(corsac_track_craft) == sizeof(track::Craft) &&
              offsetof(corsac_track_craft, airborne) == offsetof(track::Craft, airborne));

void corsac_track_default_craft(corsac_track_craft* out) { *out = std::bit_cast<corsac_track_craft>(track::Craft{}); }

void corsac_track_default_step(double* gravityPushBounce) {
    const track::StepOptions options;
    std::ranges::copy(std::array{options.gravity, options.push, options.bounce}, gravityPushBounce);
}

int corsac_track_step(const corsac_track* track, corsac_track_craft* crafts, size_t count, double dt, double gravity,
                      double push, double bounce) {
    return guarded([&] {
        reinterpret_cast<const track::Track*>(track)->step({reinterpret_cast<track::Craft*>(crafts), count}, dt,
                                                           {gravity, push, bounce});
    });
}
