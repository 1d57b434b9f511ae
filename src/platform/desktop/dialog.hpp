#pragma once

// Speaks to a player who started the game from a desktop, and so cannot read what it prints.

#include <string>

namespace corsac::platform {

// Whether what the game prints goes unseen. It is false in a headless run and in a test, where nobody is playing.
bool isPlayerWithoutTerminal();

// Shows the text to such a player and waits for an answer, unless the run is to end by itself after --frames.
void showError(const std::string& text);
void showWarning(const std::string& text);

// Whether the player is still waiting for the game's window to show anything.
bool isWindowAwaited();
void setWindowAwaited(bool awaited);

}  // namespace corsac::platform
