#include <corsac/audio.hpp>

#include "audio/frame.hpp"
#include "base/settings.hpp"

namespace corsac::audio {

namespace {

bool headlessRun = false;

}  // namespace

void update(double /*dt*/, bool headless) { headlessRun = headless; }

bool isHeadless() { return headlessRun || settings().headless; }

}  // namespace corsac::audio
