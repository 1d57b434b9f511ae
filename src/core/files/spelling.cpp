#include "files/spelling.hpp"

#include "files/packed.hpp"
#include "os/file.hpp"
#include "os/path.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <vector>

namespace corsac::files {

namespace fs = std::filesystem;

namespace {

// Links such as "a -> ." and "A -> ." would make the search double at every step.
constexpr std::size_t maxCandidates = 16, maxPathBytes = 4096;

std::vector<std::string> namesIn(const fs::path& folder, const PackedFolder* packed) {
    if (packed) {
        const std::string normal = os::text((folder / "x").lexically_normal().parent_path());
        return packed->archive().namesIn(normal);
    }
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator at(folder / ".", error); at != fs::directory_iterator(); at.increment(error))
        names.push_back(os::text(at->path().filename()));
    std::sort(names.begin(), names.end());
    return names;
}

}  // namespace

std::optional<std::string> realSpelling(const std::string& path) {
    if (path.empty() || path.size() > maxPathBytes) return std::nullopt;
    std::string slashed = path;
    std::replace(slashed.begin(), slashed.end(), '\\', '/');
    const fs::path wanted = os::pathOf(slashed);
    const PackedFolder* packed = os::isRooted(slashed) ? nullptr : mounted();

    std::vector<fs::path> found = {wanted.root_path()};
    for (const fs::path& step : wanted.relative_path()) {
        const std::u32string letters = os::foldCase(os::text(step));
        std::vector<fs::path> next;
        for (const fs::path& folder : found) {
            if (step == "." || step == "..") next.push_back(folder / step);
            for (const std::string& name : namesIn(folder, packed))
                if (next.size() < maxCandidates && os::foldCase(name) == letters) next.push_back(folder / name);
        }
        found = std::move(next);
    }
    for (const fs::path& file : found)
        if (std::string name = os::text(file);
            name != path && (packed ? packed->archive().has(os::text(file.lexically_normal())) : os::isFile(name)))
            return name;
    return std::nullopt;
}

std::string spellingHint(const std::string& path) {
    const std::optional<std::string> real = realSpelling(path);
    if (!real) return {};
    const bool hasBackslash = path.find('\\') != std::string::npos;
    return fmt::format("; did you mean '{}'? {}", *real,
                       hasBackslash ? "Write \"/\" between folders, and mind letter case" : "Letter case matters");
}

}  // namespace corsac::files
