#pragma once

// The options that the corsac command and C++ games share. Parsing them fills in settings().

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace corsac {

// --validate and --device.
void addDeviceOptions(CLI::App& command);

// Those, and the options that steer a run.
void addRunOptions(CLI::App& command);

// Lets F3 show the profiler, for someone who is making the game and not just playing it.
void offerProfilerKey();

// Of those: --record, --replay and --frames-to.
void addReplayOptions(CLI::App& command);

// An option that names a file to write. `path` is made absolute, since the working directory is about to change. A
// file that is there already must be empty, or start with `signature`.
CLI::Option* addOutputOption(CLI::App& command, const std::string& name, std::string& path, std::string_view signature,
                             const std::string& description);

// Removes "--" and what follows it from `words`, and gives the latter.
std::vector<std::string> takeGameArguments(std::vector<std::string>& words);

// Gives an exit status if the process should end now, having printed the help, the version or what is wrong.
std::optional<int> parse(CLI::App& command, std::vector<std::string> words);

}  // namespace corsac
