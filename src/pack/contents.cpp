#include "pack/contents.hpp"

#include "base/fail.hpp"
#include "files/packed.hpp"
#include "files/read.hpp"
#include "pack/destination.hpp"
#include "pack/ignore.hpp"

#include <filesystem>
#include <set>

namespace corsac::pack {

namespace fs = std::filesystem;
using files::Archive;

namespace {

// With the engine and its libraries, this still fits a zip that has no 64-bit sizes.
constexpr std::uint64_t maxBytes = 4'000'000'000;
constexpr const char* leaveOut = "list it in .corsacignore";

IgnoreRules rulesIn(const fs::path& folder) {
    const std::string file = folder / ".corsacignore";
    const std::optional<std::string> text = files::read(file);
    if (!text && fs::exists(file)) fail("pack: {}: {}", file, files::whyUnreadable(file));
    return IgnoreRules(text.value_or(""));
}

class Walker {
public:
    Walker(Contents& contents, IgnoreRules rules) : contents_(contents), rules_(std::move(rules)) {}

    // `prefix` is the folder's path in the archive, with its "/". Links are followed, as the game follows them.
    void addFolder(const fs::path& folder, const std::string& prefix) {
        const fs::path real = fs::canonical(folder);
        if (!above_.insert(real).second)
            fail("pack: {} leads back to a folder that holds it; remove the link, or {}", folder.string(), leaveOut);
        if (++folders_ > Archive::maxFiles) refuseAsTooMany("folders");
        for (const fs::directory_entry& entry : fs::directory_iterator(folder))
            add(entry.path(), prefix + entry.path().filename().string());
        above_.erase(real);
    }

private:
    void add(const fs::path& source, const std::string& path) {
        std::error_code broken;
        const fs::file_status status = fs::status(source, broken);
        const bool isFolder = fs::is_directory(status);
        if (path == ".corsac" || rules_.ignores(path, isFolder) || isPackOutput(source)) return;
        if (!isFolder && !fs::is_regular_file(status))
            return warn(fmt::format("pack: leaving out {}, which is neither a file nor a folder", source.string()));
        if (!Archive::allows(path))
            fail("pack: {} has a \"\\\" in its path, or over {} bytes; rename it, or {}", source.string(),
                 Archive::maxPathBytes, leaveOut);
        if (isFolder) return addFolder(source, path + "/");
        if (!contents_.files.emplace(path, source).second) return;

        const std::uint64_t size = fs::file_size(source);
        if (size > Archive::maxFileBytes)
            fail("pack: {} is over the limit of 1 GiB; split it, or {}", source.string(), leaveOut);
        if ((contents_.bytes += size) > maxBytes)
            fail("pack: the game's files are over the limit of 4 GB; list what it does not need in .corsacignore");
        if (contents_.files.size() >= Archive::maxFiles) refuseAsTooMany("files");
    }

    [[noreturn]] static void refuseAsTooMany(const char* things) {
        fail("pack: the game reaches the limit of {} {}; list what it does not need in .corsacignore",
             Archive::maxFiles, things);
    }

    Contents& contents_;
    IgnoreRules rules_;
    std::set<fs::path> above_;
    std::size_t folders_ = 0;
};

}  // namespace

Contents gather(const std::string& folder, Game game) {
    const fs::path root = folder;
    Contents contents;
    Walker walker(contents, rulesIn(root));
    walker.addFolder(root, "");

    std::map<std::string, std::string> moved;  // two names may stand for one package
    for (Game::Package& package : game.packages) {
        if (package.folder.empty() || !fs::is_directory(root / package.folder)) {
            if (!fs::exists(root / "target" / package.name) && package.folder.empty())
                warn(fmt::format("pack: the dependency \"{}\" is missing, so the packed game cannot require it; run "
                                 "`lde install`, or correct its \"path\" in lde.json",
                                 package.name));
            package.folder.clear();
            continue;
        }
        const fs::path source = root / package.folder;
        if (files::PackedFolder::leadsOut(package.folder)) {
            const std::string inside = fmt::format(".corsac/packages/{}/{}", moved.size() + 1,
                                                   source.lexically_normal().parent_path().filename().string());
            package.folder = moved.try_emplace(package.folder, inside).first->second;
        }
        walker.addFolder(source, package.folder + "/");
    }

    game.entry = fs::path(game.entry).lexically_normal();
    if (const std::string entry = root / game.entry; !files::exists(entry))
        fail("pack: cannot open {}: {}", entry, files::whyUnreadable(entry));
    if (!contents.files.contains(game.entry))
        fail("pack: the entry file, {}, would be left out; move it into the game's folder, or keep it with a \"!\" "
             "line in .corsacignore",
             game.entry);
    contents.game = std::move(game);
    return contents;
}

}  // namespace corsac::pack
