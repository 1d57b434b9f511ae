#include "pack/process.hpp"

#include "base/fail.hpp"
#include "files/descriptor.hpp"
#include "files/read.hpp"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

namespace corsac::pack {

ProcessResult runProcess(std::vector<std::string> words, const char* purpose) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

    const files::Descriptor output(memfd_create("output", MFD_CLOEXEC)), errors(memfd_create("errors", MFD_CLOEXEC));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output.number(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors.number(), STDERR_FILENO);
    pid_t child = 0;
    const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) fail("pack: cannot run {} ({}), {}", words[0], std::generic_category().message(error), purpose);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    if (WIFSIGNALED(status)) fail("pack: it was interrupted, and has changed nothing");
    const auto textOf = [](const files::Descriptor& file) {
        return files::read(fmt::format("/proc/self/fd/{}", file.number())).value_or("");
    };
    return {WEXITSTATUS(status), textOf(output), textOf(errors)};
}

}  // namespace corsac::pack
