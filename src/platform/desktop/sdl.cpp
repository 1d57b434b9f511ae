#include "desktop/sdl.hpp"

#include "base/settings.hpp"

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

namespace corsac::platform {

void FreeWithSdl::operator()(void* memory) const { SDL_free(memory); }

Subsystem::Subsystem(std::uint32_t which) {
    // SDL would turn Ctrl+C into an event, which a game with no window never reads.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_APP_NAME, settings().gameName.c_str());
    which_ = SDL_InitSubSystem(which) ? which : 0;
}

Subsystem::~Subsystem() {
    SDL_QuitSubSystem(which_);
    if (SDL_WasInit(0) == 0) SDL_Quit();
}

}  // namespace corsac::platform
