#pragma once

// Gets an error to a player who has no terminal.

#include <string>

namespace corsac::errors {

// Writes the report to the game's log, beside the folders of saves, and gives the log's path. That is empty if the
// player has a terminal, or the log cannot be written.
std::string logForPlayer(const std::string& report);

// For an error that ends the game and that the error screen has not shown. If the player is still waiting for the
// game's window, this logs it and shows it in a message box.
void tellPlayer(const std::string& report);

}  // namespace corsac::errors
