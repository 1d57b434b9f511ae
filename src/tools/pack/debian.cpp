#include "pack/debian.hpp"

#include "pack/process.hpp"

#include <sstream>

namespace corsac::pack {

namespace {

// Gives what dpkg-query prints. It fails whenever one of its arguments finds nothing, so its status is no guide.
std::istringstream query(std::vector<std::string> words) {
    words.insert(words.begin(), "dpkg-query");
    return std::istringstream(
        runProcess(std::move(words), "which finds the libraries' licences; pack on Debian or Ubuntu").output);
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
