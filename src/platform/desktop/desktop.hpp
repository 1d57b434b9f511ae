#pragma once

namespace corsac::platform {

// Whether the connection to the display has ended, as when the player logs out. Its windows then ask to be closed. This
// waits for the display's answer.
bool hasDesktopGone();

}  // namespace corsac::platform
