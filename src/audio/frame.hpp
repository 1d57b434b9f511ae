#pragma once

namespace corsac::audio {

// The app loop calls this once a frame, and once with a `dt` of 0 before the game starts, so that a headless run never
// opens a device. Headless, it mixes `dt` seconds to memory; otherwise it notices a device that has gone away.
void update(double dt, bool headless);

}  // namespace corsac::audio
