#pragma once

#include <string_view>

/// The overlay that `run` shows over a game. These may be called at any time, from the game's thread.
namespace corsac::profiler {

void show();
void hide();
bool isVisible();

/// Chooses the key that shows and hides it, for players too. It does nothing while an action is bound to it. A C++ game
/// has none at first, or "f3" under --profile or --watch.
void setKey(std::string_view key);
/// Leaves every key to the game.
void clearKey();

}  // namespace corsac::profiler
