#include "command/options.hpp"
#include "os/path.hpp"
#include "replay/session.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <filesystem>

namespace corsac {

namespace {

namespace fs = std::filesystem;

void setReplay(const std::string& text) {
    std::error_code error;
    if (text.empty()) throw CLI::ValidationError("--replay", "the name is empty; name a file that --record wrote");
    replay::request().replayPath = os::text(fs::absolute(text, error));
}

// Left among the frames of an earlier, longer run, the new ones would make a film with the wrong end.
void setFramesFolder(const std::string& text) {
    std::error_code error;
    const fs::path folder = fs::absolute(text, error);
    if (text.empty() || (fs::exists(folder, error) && !fs::is_directory(folder, error)))
        throw CLI::ValidationError("--frames-to", fmt::format("\"{}\" is not a folder; name one, new or not", text));
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        const std::string stem = os::text(entry.path().stem());
        if (entry.path().extension() == ".png" && stem.size() >= 6 && stem.find_first_not_of("0123456789") == stem.npos)
            throw CLI::ValidationError(
                "--frames-to", fmt::format("\"{}\" already holds frames; remove them, or name another folder", text));
    }
    replay::request().framesFolder = os::text(folder);
}

}  // namespace

void addReplayOptions(CLI::App& command) {
    // The recorder guards its own file.
    CLI::Option* record = addOutputOption(command, "--record", replay::request().recordPath, "",
                                          "Keep all that is needed to replay this run");
    command.add_option_function<std::string>("--replay", setReplay, "Play a recorded run again")
        ->type_name("FILE")
        ->excludes(record);
    command.add_option_function<std::string>("--frames-to", setFramesFolder, "Write every frame as a PNG")
        ->type_name("DIR");
}

}  // namespace corsac
