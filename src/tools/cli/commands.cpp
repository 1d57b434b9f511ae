#include "cli/commands.hpp"

#include "cli/packed.hpp"
#include "cli/project.hpp"
#include "cli/saves.hpp"

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "command/status.hpp"
#include "files/packed.hpp"
#include "gpu/devices.hpp"
#include "os/process.hpp"
#include "os/system.hpp"
#include "replay/session.hpp"
#include "script/host.hpp"

#include <corsac/audio.hpp>
#include <corsac/storage.hpp>

#include <algorithm>
#include <cstdio>
#include <filesystem>

namespace corsac::cli {

namespace {

void enter(const Project& project) {
    std::filesystem::current_path(project.folder);
    settings().gameName = project.name;
}

// A test file is not heard, does not hear the one before it, and never sees the player's saves.
void isolateTests() {
    audio::reset();
    audio::setHeadless(true);
    storage::useTemporaryFolder();
}

}  // namespace

int runGame(const std::string& path, const std::vector<std::string>& arguments) {
    const std::optional<std::string> archive = findArchive(path);
    if (archive && settings().watch) throw UsageError("a packed game has no files to --watch; run its own folder");
    std::optional<pack::PackedGame> packed;
    if (archive) packed = pack::readGame(files::Archive::open(*archive));
    const Project project = packed ? projectOf(packed->game, *archive) : findGame(path);
    const bool isLove = !project.loveSource.empty();
    if (isLove && project.loveSource != project.folder && settings().watch)
        throw UsageError("a .love has no files to --watch; unzip it, and run its folder");
    storage::setGame(packed ? packedGame(*archive, packed->game) : sourceGame(path, project));
    enter(project);
    const std::vector<std::string> gameArguments = replay::start(arguments);
    // Where the game writes depends on whether this is a replay.
    if (packed) files::mount({std::move(packed->archive), storage::writtenFolder()});
    const bool succeeded = script::runScript({.file = project.files.front(),
                                              .module = isLove ? "corsac.internal.love_entry" : "",
                                              .packages = project.packages,
                                              .arguments = gameArguments,
                                              .exitStatus = withValidation,
                                              .source = project.loveSource});
    return withValidation(succeeded ? 0 : 1);
}

int runTests(const std::string& path, const std::vector<std::string>& filters) {
    os::setVariable("CORSAC_NO_DIALOGS", "1");  // the games that a test starts inherit it
    Project project = findTests(path);
    std::erase_if(project.files, [&](const std::string& file) {
        const auto matches = [&](const std::string& filter) { return file.find(filter) != std::string::npos; };
        return !filters.empty() && std::none_of(filters.begin(), filters.end(), matches);
    });

    script::TestCounts total;
    std::vector<std::string> failedFiles;
    for (const std::string& file : project.files) {
        enter(project);
        isolateTests();
        fmt::print("{}\n", file);
        std::fflush(stdout);
        const int messagesBefore = gpu::validationMessageCount();
        script::TestCounts counts = script::runTestFile(
            {.file = file, .packages = project.packages, .source = project.folder, .isLoveGame = isLoveGame});
        if (counts.failed == 0 && gpu::validationMessageCount() > messagesBefore) {
            fmt::print("  FAIL  (freeing what the file made)\n        Vulkan validation reported a message\n");
            ++counts.failed;
        }
        if (counts.failed > 0) failedFiles.push_back(file);
        total.passed += counts.passed;
        total.failed += counts.failed;
        total.skipped += counts.skipped;
    }

    if (project.files.empty())
        warn(filters.empty() ? "there are no tests; their files are named tests/**/*.test.lua"
                             : "no test file's path holds the text of --filter");
    fmt::print("\n");
    for (const std::string& file : failedFiles) fmt::print("failures in {}\n", file);
    fmt::print("{} passed, {} failed, {} skipped\n", total.passed, total.failed, total.skipped);
    return total.failed > 0 || project.files.empty() ? 1 : 0;
}

int printInfo() {
    fmt::print("Corsac {}\n{}\n", CORSAC_VERSION, script::luaVersion());
    const std::vector<gpu::DeviceReport> devices = gpu::listDevices();
    for (std::size_t i = 0; i < devices.size(); ++i) {
        const gpu::DeviceReport& device = devices[i];
        fmt::print("\nDevice {}: {}{}\n  {}, Vulkan {}, {}\n", i, device.name, device.chosen ? " (chosen)" : "",
                   device.kind, device.apiVersion, device.driver);
        if (!device.problem.empty()) fmt::print("  unusable: {}\n", device.problem);
    }
    if (std::any_of(devices.begin(), devices.end(), [](const gpu::DeviceReport& device) { return device.chosen; }))
        return 0;
    if (!settings().device.empty())
        fail("no usable device matches --device \"{}\"; give a number or part of a name above", settings().device);
    fail("there is no usable Vulkan device; install your GPU's Vulkan driver{}",
         os::current == os::System::Linux ? ", or mesa-vulkan-drivers" : "");
}

}  // namespace corsac::cli
