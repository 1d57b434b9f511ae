#include "cli/commands.hpp"

#include "cli/project.hpp"

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "script/host.hpp"
#if __has_include("gpu/devices.hpp")
#include "gpu/devices.hpp"
#else
namespace corsac::gpu {
static int validationMessageCount() { return 0; }
}  // namespace corsac::gpu
#endif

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

int withValidation(int status) {
    const int messages = gpu::validationMessageCount();
    if (messages == 0) return status;
    warn(fmt::format("Vulkan validation reported {} message(s)", messages));
    return status == 0 ? 1 : status;
}

}  // namespace

int runGame(const std::string& path, const std::vector<std::string>& arguments) {
    const Project project = findGame(path);
    enter(project);
    const bool succeeded = script::runScript({.file = project.files.front(),
                                              .packages = project.packages,
                                              .arguments = arguments,
                                              .exitStatus = withValidation});
    return withValidation(succeeded ? 0 : 1);
}

int runTests(const std::string& path, const std::vector<std::string>& filters) {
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
        script::TestCounts counts = script::runTestFile({.file = file, .packages = project.packages});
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
    return 0;
}

}  // namespace corsac::cli
