#include "app/errors/screen.hpp"
#include "app/reload.hpp"
#include "base/settings.hpp"
#include "script/boundary.hpp"

extern "C" {
#include "script/c/error_screen.h"
}

using namespace corsac;
using namespace corsac::script;
using errors::Screen;

namespace {

std::optional<int> limitOf(int frames) { return frames < 0 ? settings().frames : frames; }

}  // namespace

bool corsac_error_screen_wanted(int frames) { return errors::isAttended(limitOf(frames)); }

corsac_error_screen* corsac_error_screen_new(corsac_draw* draw, corsac_input* input, const char* report, size_t size,
                                             int frames) {
    return reinterpret_cast<corsac_error_screen*>(created([&] {
        return Screen(*reinterpret_cast<Draw*>(draw), *reinterpret_cast<Input*>(input), {report, size},
                      {.frames = limitOf(frames), .canRestart = settings().watch});
    }));
}

void corsac_error_screen_free(corsac_error_screen* screen) { delete reinterpret_cast<Screen*>(screen); }

int corsac_error_screen_show_frame(corsac_error_screen* screen, int* outcome) {
    return guarded([&] { *outcome = static_cast<int>(reinterpret_cast<Screen*>(screen)->showFrame()); });
}

void corsac_request_restart() { reload::requestRestart(); }
