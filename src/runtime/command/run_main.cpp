#include <corsac/command_line.hpp>

#include "app/errors/screen.hpp"
#include "base/settings.hpp"
#include "command/options.hpp"
#include "command/stamp.hpp"
#include "command/status.hpp"
#include "content/game_files.hpp"
#include "os/path.hpp"
#include "os/process.hpp"
#include "os/system.hpp"
#include "replay/session.hpp"
#include "storage/game.hpp"

#include <CLI/CLI.hpp>

#include <filesystem>

namespace corsac {

namespace {

// A packed game's files are beside its executable, wherever the player starts it from.
void enterPackedGame(const Stamp::Packed& packed) {
    const std::string program = os::programPath();
    std::filesystem::current_path(std::filesystem::path(program).parent_path());
    settings().gameName = packed.label;
    storage::setGame({.kind = storage::Game::Kind::Packed,
                      .path = program,
                      .name = packed.label,
                      .identity = storage::Identity{packed.id, packed.formerly},
                      .label = packed.label});
}

}  // namespace

int runMain(int argc, const char* const* argv, const std::function<void(const std::vector<std::string>&)>& body,
            const char* source) {
    return withValidation(statusOf([&] {
        if (argc > 0)
            settings().gameName =
                os::current == os::System::Windows ? os::programName() : os::text(os::pathOf(argv[0]).filename());
        storage::setProgramSource(source);
        std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
        const std::vector<std::string> arguments = takeGameArguments(words);
        CLI::App command("", settings().gameName);
        addRunOptions(command);
        if (const std::optional<int> status = parse(command, words)) return *status;
        if (const Stamp stamp = ownStamp(); stamp.packed) enterPackedGame(*stamp.packed);
        errors::setMainOurs();
        const std::vector<std::string> gameArguments = replay::start(arguments);
        content::beginGameFiles();
        body(gameArguments);
        return 0;
    }));
}

int runMain(int argc, const char* const* argv, const std::function<void()>& body, const char* source) {
    return runMain(
        argc, argv, [&](const std::vector<std::string>& /*arguments*/) { body(); }, source);
}

}  // namespace corsac
