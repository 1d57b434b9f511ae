#include "pack/portability.hpp"

#include "base/fail.hpp"
#include "files/names.hpp"
#include "os/path.hpp"
#include "pack/kinds.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

namespace corsac::pack {

namespace {

// What the builds of one library for several platforms share: "steam_api" for libsteam_api.so and steam_api64.dll.
std::string libraryStemOf(const std::string& path) {
    std::string stem = lowered(path.substr(path.rfind('/') + 1));
    stem.erase(stem.find('.'));
    if (stem.starts_with("lib")) stem.erase(0, 3);
    return stem.erase(stem.find_last_not_of("0123456789-_") + 1);
}

}  // namespace

std::string namesUnfitForWindows(const Contents& contents) {
    std::set<std::string> paths;
    for (const auto& [path, source] : contents.files)
        for (std::size_t end = 0; end != std::string::npos;)
            paths.insert(path.substr(0, end = path.find('/', end + 1)));

    std::vector<std::string> problems;
    std::map<std::pair<std::string, std::u32string>, std::string> spellings;  // by folder and folded name
    for (const std::string& path : paths) {
        const std::string name = path.substr(path.rfind('/') + 1), folder = path.substr(0, path.size() - name.size());
        if (const std::string why = files::whyUnfitForWindows(name); !why.empty())
            problems.push_back(fmt::format("{} {}", path, why));
        else if (const auto [first, isNew] = spellings.try_emplace({folder, os::foldCase(name)}, path); !isNew)
            problems.push_back(fmt::format("{} and {} differ only in letter case", first->second, path));
    }
    return problems.empty() ? "" : linesOf(problems);
}

void chooseNativeLibraries(Contents& contents, Platform platform) {
    std::set<std::string> present;
    std::map<std::string, std::string> foreign;
    for (const auto& [path, source] : contents.files) {
        const std::optional<Binary> binary = isLibraryName(path) ? readBinaryFile(source) : std::nullopt;
        if (binary && binary->platform == platform)
            present.insert(libraryStemOf(path));
        else if (binary || extensionOf(path) == ".dylib")
            foreign[path] = binary ? describe(binary->platform) : "macOS";
    }
    std::vector<std::string> problems;
    std::string example;
    for (const auto& [path, system] : foreign) {
        if (contents.listedToKeep.contains(path)) continue;
        if (present.contains(libraryStemOf(path))) {
            contents.bytes -= std::filesystem::file_size(contents.files.extract(path).mapped());
            contents.report.addLeftOut(path, Reason::Foreign);
        } else {
            problems.push_back(fmt::format("{} is for {}", path, system));
            example = path;
        }
    }
    if (problems.empty()) return;
    fail("pack: the game has C libraries that {0} cannot load:{1}Put a build of each for {0} in the game's folder, "
         "under "
         "the same name but ending in {2}. If the game does without one there, say so with a line such as \"!{3}\" in "
         ".corsacignore",
         describe(platform), linesOf(problems), platform.system == os::System::Windows ? ".dll" : ".so",
         ruleFor(example));
}

}  // namespace corsac::pack
