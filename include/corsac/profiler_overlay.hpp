#pragma once

#include <string_view>

/// The overlay that `run` shows over a game. These may be called at any time, from the game's thread.
namespace corsac::profiler {

void show();
void hide();
bool isVisible();

/// Chooses the key that shows and hides it, which is "f3" at first. It does nothing while an action is bound to it.
void setKey(std::string_view key);
/// Leaves every key to the game.
void clearKey();

}  // namespace corsac::profiler
