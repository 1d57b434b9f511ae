#pragma once

// What `run` does under --watch, for games in either language.

#include "app/errors/failure.hpp"

#include <map>
#include <string>
#include <vector>

namespace corsac::reload {

// Reloads the assets that were saved, and gives every watched file that was. Call it between frames.
std::vector<std::string> poll();

// Prints why the file's last good version stays, and keeps that in `problems` until it is reported with none.
void report(const std::string& path, const std::string& problem);
const std::map<std::string, errors::Failure>& problems();

// Asks that a Lua game be started afresh once its state is closed.
void requestRestart();
// Whether that was asked. If so, it stops the old game's sounds and forgets its problems.
bool takeRestart();

}  // namespace corsac::reload
