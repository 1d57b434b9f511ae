#include "os/process.hpp"

#include "os/file.hpp"
#include "os/linux/descriptor.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>

#include <dlfcn.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

namespace corsac::os {

ProcessResult runProcess(const std::vector<std::string>& words) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = const_cast<char*>(words[i].c_str());

    const Descriptor output(memfd_create("output", MFD_CLOEXEC)), errors(memfd_create("errors", MFD_CLOEXEC));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output.number(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors.number(), STDERR_FILENO);
    pid_t child = 0;
    const int error = posix_spawnp(&child, words.front().c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category());
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    const auto textOf = [](const Descriptor& file) { return readFile(file.path(), UINT64_MAX).value_or(""); };
    const bool killed = WIFSIGNALED(status);
    return {killed ? 128 + WTERMSIG(status) : WEXITSTATUS(status), killed, textOf(output), textOf(errors)};
}

std::string programName() { return program_invocation_short_name; }

std::string programPath() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

void setVariable(const std::string& name, const std::optional<std::string>& value) {
    checked(value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str()));
}

std::string shellWord(const std::string& text) {
    const auto plain = [](unsigned char c) { return c >= 0x80 || std::isalnum(c) || std::strchr("_./-", c); };
    if (!text.empty() && std::all_of(text.begin(), text.end(), plain)) return text;
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? R"('\'')" : std::string(1, c);
    return word + "'";
}

std::uint64_t residentBytes() {
    std::uint64_t mapped = 0, resident = 0;
    std::ifstream("/proc/self/statm") >> mapped >> resident;
    return resident * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

bool isSystemCode(std::uintptr_t address) {
    Dl_info object{};
    if (!dladdr(reinterpret_cast<void*>(address), &object)) return false;
    const std::string_view path = object.dli_fname;
    return path.starts_with("/lib") || path.starts_with("/usr/lib");
}

void useBinaryStreams() {}

}  // namespace corsac::os
