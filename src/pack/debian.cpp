#include "pack/debian.hpp"

#include "base/fail.hpp"
#include "files/descriptor.hpp"
#include "files/read.hpp"

#include <sstream>

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

namespace corsac::pack {

namespace {

// Gives what dpkg-query prints. It fails whenever one of its arguments finds nothing, so its status is no guide.
std::istringstream query(std::vector<std::string> words) {
    words.insert(words.begin(), "dpkg-query");
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

    const files::Descriptor output(memfd_create("dpkg-query", MFD_CLOEXEC));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output.number(), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        fail("pack: cannot run dpkg-query ({}), which finds the libraries' licences; pack on Debian or Ubuntu",
             std::generic_category().message(error));
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    if (WIFSIGNALED(status)) fail("pack: it was interrupted, and has changed nothing");
    return std::istringstream(files::read(fmt::format("/proc/self/fd/{}", output.number())).value_or(""));
}

}  // namespace

std::map<std::string, DebianPackage> packagesOwning(const std::vector<std::string>& paths) {
    // /lib is a link to /usr/lib, and a package may know its files by either name.
    std::map<std::string, std::string> aliases;
    std::vector<std::string> search = {"--search"};
    for (const std::string& path : paths)
        for (const std::string& alias : {path, path.substr(path.starts_with("/usr/lib") ? 4 : 0)})
            if (aliases.emplace(alias, path).second) search.push_back(alias);

    std::multimap<std::string, std::string> owned;
    std::vector<std::string> show = {"--show", "--showformat",
                                     "${binary:Package} ${Package} ${source:Package} ${source:Version}\n"};
    std::istringstream lines = query(search);
    for (std::string line; std::getline(lines, line);) {
        const std::size_t colon = line.find(": /");
        const std::string owner = line.substr(0, colon);
        const auto alias = colon == std::string::npos ? aliases.end() : aliases.find(line.substr(colon + 2));
        if (alias == aliases.end() || owner.find(' ') != std::string::npos) continue;  // as in "diversion by"
        owned.emplace(owner, alias->second);
        show.push_back(owner);
    }

    std::map<std::string, DebianPackage> packages;
    lines = query(show);
    DebianPackage package;
    for (std::string owner; lines >> owner >> package.name >> package.source >> package.sourceVersion;)
        for (auto [at, end] = owned.equal_range(owner); at != end; ++at) packages[at->second] = package;
    return packages;
}

}  // namespace corsac::pack
