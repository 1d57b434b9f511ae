#include "command/options.hpp"

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "os/path.hpp"

#include <corsac/profiler_overlay.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <fstream>

namespace corsac {

namespace {

constexpr int maxSide = 16384;
// How the files of --screenshot and --stats start.
constexpr std::string_view screenshotStart = "\x89PNG", statsStart = "{\n  \"device\": ";

// Gives 0 unless all of `text` is a positive decimal number.
int positive(std::string_view text) {
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::max(value, 0) : 0;
}

void setFrames(const std::string& text) {
    if (positive(text) == 0)
        throw CLI::ValidationError("--frames", fmt::format("\"{}\" is not a count; give a whole number from 1", text));
    settings().frames = positive(text);
}

void setSize(const std::string& text) {
    const std::size_t cross = text.find_first_of("xX");
    const int width = positive(text.substr(0, cross));
    const int height = cross == std::string::npos ? 0 : positive(text.substr(cross + 1));
    if (std::min(width, height) < 1 || std::max(width, height) > maxSide)
        throw CLI::ValidationError(
            "--size",
            fmt::format("\"{}\" is not a size; give one such as 1280x720, from 1 to {} a side", text, maxSide));
    settings().size = Size{width, height};
}

// Pipes and devices have nothing to lose.
bool holdsOtherData(const std::filesystem::path& file, std::string_view signature) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error)) return false;
    std::string start(signature.size(), '\0');
    start.resize(std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
    return !signature.starts_with(start);
}

}  // namespace

void offerProfilerKey() { profiler::setKey("f3"); }

CLI::Option* addOutputOption(CLI::App& command, const std::string& name, std::string& path, std::string_view signature,
                             const std::string& description) {
    namespace fs = std::filesystem;
    const auto set = [name, &path, signature](const std::string& text) {
        std::error_code error;
        const fs::path file = fs::absolute(text, error);
        if (text.empty() || fs::is_directory(file, error) || !fs::is_directory(file.parent_path(), error))
            throw CLI::ValidationError(name,
                                       fmt::format("cannot write \"{}\"; name a file in a folder that exists", text));
        // /dev/stdout may stand for a log that the shell has opened.
        if (!text.starts_with("/dev/") && holdsOtherData(file, signature))
            throw CLI::ValidationError(
                name,
                fmt::format("\"{}\" holds something else, which would be lost; remove it, or name another file", text));
        path = os::text(file);
    };
    return command.add_option_function<std::string>(name, set, description)->type_name("FILE");
}

void addDeviceOptions(CLI::App& command) {
    command.add_flag("--validate", settings().validate, "Turn on Vulkan validation; any message fails the run");
    command.add_option("--device", settings().device, "A device's number in `corsac info`, or part of its name");
}

void addRunOptions(CLI::App& command) {
    command.option_defaults()->take_last();
    command.add_flag("--headless", settings().headless, "Open no window; each step is exactly 1/60 s");
    command.add_flag("--watch", settings().watch, "Reload the game's files when they are saved")
        ->each([](const std::string&) { offerProfilerKey(); });
    command.add_option_function<std::string>("--frames", setFrames, "Stop after N frames")->type_name("N");
    command.add_option_function<std::string>("--size", setSize, "Override the game's size")->type_name("WxH");
    addOutputOption(command, "--screenshot", settings().screenshotPath, screenshotStart,
                    "Write the last frame as a PNG");
    addOutputOption(command, "--stats", settings().statsPath, statsStart, "Write frame times and counts as JSON");
    command.add_flag_callback("--profile", profiler::show, "Start with the profiler shown; F3 hides it")
        ->each([](const std::string&) { offerProfilerKey(); });
    addReplayOptions(command);
    addDeviceOptions(command);
}

std::vector<std::string> takeGameArguments(std::vector<std::string>& words) {
    const auto dashes = std::find(words.begin(), words.end(), "--");
    if (dashes == words.end()) return {};
    std::vector<std::string> arguments(dashes + 1, words.end());
    words.erase(dashes, words.end());
    return arguments;
}

std::optional<int> parse(CLI::App& command, std::vector<std::string> words) {
    // On Windows CLI11 would take a path such as /games/fox for an option.
    command.allow_windows_style_options(false);
    for (CLI::App* subcommand : command.get_subcommands({})) subcommand->allow_windows_style_options(false);
    std::reverse(words.begin(), words.end());  // as CLI11 wants them
    try {
        command.parse(words);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        return command.exit(error) == 0 ? 0 : 2;
    }
}

}  // namespace corsac
