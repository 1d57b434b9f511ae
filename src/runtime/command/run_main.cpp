#include <corsac/command_line.hpp>

#include "app/errors/screen.hpp"
#include "base/settings.hpp"
#include "command/options.hpp"
#include "command/status.hpp"
#include "replay/session.hpp"
#include "storage/game.hpp"

#include <CLI/CLI.hpp>

#include <filesystem>

namespace corsac {

int runMain(int argc, const char* const* argv, const std::function<void(const std::vector<std::string>&)>& body,
            const char* source) {
    return withValidation(statusOf([&] {
        if (argc > 0) settings().gameName = std::filesystem::path(argv[0]).filename().string();
        storage::setProgramSource(source);
        std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
        const std::vector<std::string> arguments = takeGameArguments(words);
        CLI::App command("", settings().gameName);
        addRunOptions(command);
        if (const std::optional<int> status = parse(command, words)) return *status;
        errors::setMainOurs();
        body(replay::start(arguments));
        return 0;
    }));
}

int runMain(int argc, const char* const* argv, const std::function<void()>& body, const char* source) {
    return runMain(
        argc, argv, [&](const std::vector<std::string>& /*arguments*/) { body(); }, source);
}

}  // namespace corsac
