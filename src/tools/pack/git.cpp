#include "pack/git.hpp"

#include "base/fail.hpp"
#include "os/path.hpp"
#include "pack/process.hpp"

#include <sstream>

namespace corsac::pack {

namespace fs = std::filesystem;

namespace {

// A status of 1 is an answer, and any higher one a failure.
os::ProcessResult askGit(const fs::path& folder, std::vector<std::string> words) {
    // A repository's own settings could name a program to run as the monitor.
    words.insert(words.begin(), {"git", "-C", os::text(folder), "-c", "core.fsmonitor=false"});
    os::ProcessResult result = runTool(words, "which knows what the game's repository ignores; install it");
    if (result.status > 1)
        fail("pack: git cannot tell what it ignores in {}; put that right, or pack a copy with no .git. It says:\n{}",
             os::text(folder), result.errors.substr(0, result.errors.find_last_not_of('\n') + 1));
    return result;
}

}  // namespace

bool GitIgnores::isRepository(const fs::path& folder) {
    std::error_code error;
    return fs::is_regular_file(folder / ".git", error) || fs::is_directory(folder / ".git/objects", error);
}

GitIgnores::GitIgnores(fs::path folder) : folder_(std::move(folder)) {
    fs::path top = folder_;
    while (!isRepository(top) && top.has_relative_path()) top = top.parent_path();
    if (!isRepository(top)) return;
    // A folder that is ignored as a whole is no part of that repository.
    if (top != folder_ &&
        askGit(folder_.parent_path(), {"check-ignore", "--quiet", "./" + os::text(folder_.filename())}).status == 0)
        return;

    std::istringstream paths(
        askGit(folder_, {"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"}).output);
    listed_.emplace();
    for (std::string path; std::getline(paths, path, '\0');) listed_->insert(std::move(path));
}

bool GitIgnores::has(const std::string& path, bool isFolder) {
    // To git, a link to a folder is a file.
    if (listed_) return listed_->contains(path) || (isFolder && listed_->contains(path + "/"));
    for (std::size_t end = path.size(); end > 0;) {
        end = end == 1 ? 0 : path.rfind('/', end - 2) + 1;
        const std::string above = path.substr(0, end);
        if (!rules_.contains(above)) rules_.emplace(above, IgnoreRules::read(os::text(folder_ / above / ".gitignore")));
        const IgnoreRules::Verdict verdict = rules_.at(above).on(path.substr(end), isFolder);
        if (verdict != IgnoreRules::Verdict::Silent) return verdict == IgnoreRules::Verdict::Ignore;
    }
    return false;
}

}  // namespace corsac::pack
