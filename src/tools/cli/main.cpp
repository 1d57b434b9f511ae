#include "cli/commands.hpp"
#include "cli/new_game.hpp"
#include "cli/packed.hpp"
#include "cli/project.hpp"
#include "cli/view.hpp"

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "command/options.hpp"
#include "command/status.hpp"
#include "desktop/dialog.hpp"
#include "os/process.hpp"
#include "pack/program.hpp"

#include <corsac/test.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdio>
#include <filesystem>

namespace corsac::cli {

namespace {

// LÖVE passes a game all that follows its name, so such a game gets the words that are no options of ours.
std::optional<int> parseWithExtras(CLI::App& command, CLI::App& run, const std::vector<std::string>& words,
                                   const std::string& game, std::vector<std::string>& gameArguments) {
    run.allow_extras();
    if (const std::optional<int> status = parse(command, words)) return status;
    const std::vector<std::string> extras = run.remaining();
    if (extras.empty()) return std::nullopt;
    if (!isLoveGame(game)) {
        command.exit(CLI::ExtrasError(run.get_name(), extras));
        return 2;
    }
    gameArguments.insert(gameArguments.begin(), extras.begin(), extras.end());
    return std::nullopt;
}

// A packed game's executable has no commands, only the options of a run.
int runPackedProgram(const std::string& archive, const std::vector<std::string>& words,
                     std::vector<std::string> gameArguments) {
    CLI::App command("", os::programName());
    command.set_version_flag("--version", "Corsac " CORSAC_VERSION);
    bool info = false;
    command.add_flag("--info", info, "Show the devices, and why any is unusable");
    addRunOptions(command);
    if (const std::optional<int> status = parseWithExtras(command, command, words, archive, gameArguments))
        return *status;
    settings().gameName = command.get_name();
    platform::setWindowAwaited(!info);
    if (!std::filesystem::exists(archive))
        fail("{} is missing; unpack or copy the whole of the game's folder, and start the game there", archive);
    return info ? printInfo() : runGame(archive, gameArguments);
}

int dispatch(std::vector<std::string> words) {
    std::vector<std::string> gameArguments = takeGameArguments(words);
    if (const std::optional<std::string> archive = pack::ownArchive())
        return runPackedProgram(*archive, words, gameArguments);

    CLI::App command("Corsac, a code-first game framework.", "corsac");
    command.set_version_flag("--version", "Corsac " CORSAC_VERSION);
    command.require_subcommand(1);
    command.footer("\"run\" may be left out: corsac GAME. For a command's options: corsac COMMAND --help.");

    std::string folder = ".";
    CLI::App* create = command.add_subcommand("new", "Write a small game, with a test and editor settings");
    create->add_option("DIR", folder, "A new or empty folder")->required();
    CLI::App* types = command.add_subcommand("types", "Give a game's editor the types of this version of Corsac");
    types->add_option("DIR", folder, "The game's folder (default: here)");

    std::string game;
    CLI::App* run = command.add_subcommand("run", "Run a game");
    run->add_option("GAME", game,
                    "A folder with main.lua, a lupa project (lde.json), a .lua file, a .love or a packed game")
        ->required();
    run->footer("Whatever follows -- goes to the game, as `arg` and `...`.");
    addRunOptions(*run);

    std::string tests = ".";
    std::vector<std::string> filters;
    CLI::App* test = command.add_subcommand("test", "Run a project's tests/**/*.test.lua");
    test->add_option("DIR", tests, "The project, or a folder or file under its tests/ (default: here)");
    test->add_option("--filter", filters, "Run only files whose path holds this text; may be repeated")
        ->allow_extra_args(false);
    test->add_flag_callback(
        "--update", [] { test::setUpdating(true); }, "Renew the reference pictures that differ");
    addDeviceOptions(*test);

    ViewCommand view(command);

    PackOptions packOptions;
    CLI::App* pack = command.add_subcommand("pack", "Make a game into a folder or a zip that runs by itself");
    pack->add_option("GAME", game, "A folder with main.lua, a lupa project (lde.json), a .lua file or a .love")
        ->required();
    addPackOptions(*pack, packOptions);

    addDeviceOptions(*command.add_subcommand("info", "Show the version, the devices, and why any is unusable"));

    if (words.empty()) {
        std::fputs(command.help().c_str(), stderr);
        return 2;
    }
    const std::string& first = words.front();
    const bool namesCommand = !command.get_subcommands([&](CLI::App* sub) { return sub->check_name(first); }).empty();
    if (!namesCommand && !command.get_option_no_throw(first)) words.insert(words.begin(), "run");
    if (const std::optional<int> status = parseWithExtras(command, *run, words, game, gameArguments)) return *status;

    if (test->parsed() || (run->parsed() && !findArchive(game))) offerProfilerKey();
    if (run->parsed()) return runGame(game, gameArguments);
    if (!gameArguments.empty()) throw UsageError("only `corsac run` takes arguments after --");
    if (view.wasChosen()) return view.run();
    if (pack->parsed()) return packGame(game, packOptions);
    if (create->parsed()) return newGame(folder);
    if (types->parsed()) return writeTypes(folder);
    return test->parsed() ? runTests(tests, filters) : printInfo();
}

}  // namespace

}  // namespace corsac::cli

int main(int argc, char** argv) {
    corsac::os::useBinaryStreams();
    return corsac::statusOf([&] { return corsac::cli::dispatch({argv + std::min(argc, 1), argv + argc}); });
}
