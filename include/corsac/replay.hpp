#pragma once

#include <functional>
#include <string>

/// For a game that is recorded with --record and played again with --replay; `runMain` takes both options.
namespace corsac::replay {

bool isRecording();
/// For leaving out what must not happen twice, such as sending a score.
bool isReplaying();

/// Gives what `read` returns, which a recording keeps; a replay gives the kept value and does not call `read`. It is
/// for what the game takes from outside Corsac. `name` says what kind of value it is, and a game has a few names at
/// most. Call it from the game's thread.
double value(const std::string& name, const std::function<double()>& read);
std::string value(const std::string& name, const std::function<std::string()>& read);

}  // namespace corsac::replay
