#pragma once

namespace corsac::os {

// Waits until there is something to read, and gives false if the time passes first. It is for the connection to a
// Wayland compositor, so on Windows it is always false.
bool becomesReadable(int socket, int timeoutMs);

}  // namespace corsac::os
