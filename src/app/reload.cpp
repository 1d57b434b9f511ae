#include "app/reload.hpp"

#include "base/fail.hpp"
#include "files/reload.hpp"

#include <cstdio>

namespace corsac::reload {

namespace {

std::map<std::string, std::string> standing;

}  // namespace

std::vector<std::string> poll() {
    std::vector<std::string> paths;
    for (const auto& [path, problem] : files::reloadSaved()) {
        report(path, problem);
        paths.push_back(path);
    }
    return paths;
}

void report(const std::string& path, const std::string& problem) {
    if (problem.empty()) {
        standing.erase(path);
    } else if (std::string& known = standing[path]; known != problem) {
        known = problem;
        std::fflush(stdout);
        warn(fmt::format("{} is not reloaded, and its last good version stays:\n{}", path, problem));
    }
}

const std::map<std::string, std::string>& problems() { return standing; }

void forgetProblems() { standing.clear(); }

}  // namespace corsac::reload
