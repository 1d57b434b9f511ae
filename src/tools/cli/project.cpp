#include "cli/project.hpp"

#include "cli/love_game.hpp"
#include "cli/manifest.hpp"
#include "cli/packed.hpp"

#include "base/fail.hpp"
#include "command/status.hpp"
#include "files/spelling.hpp"
#include "os/path.hpp"

#include <algorithm>
#include <filesystem>

namespace corsac::cli {

namespace fs = std::filesystem;

namespace {

fs::path existing(const std::string& path, const char* remedy) {
    std::error_code error;
    fs::path found = os::realPath(path, error);
    if (error) throw UsageError(fmt::format("cannot open \"{}\": {}; {}", path, error.message(), remedy));
    return found;
}

Project projectIn(const fs::path& folder, const std::optional<Manifest>& manifest) {
    Project project{.folder = os::text(folder), .name = os::text(folder.filename())};
    if (!manifest) return project;
    if (!manifest->name.empty()) project.name = manifest->name;
    project.packages = packagesOf(project.folder, *manifest);
    return project;
}

Project findEntry(const std::string& path) {
    const char* remedy = "name a folder with main.lua or lde.json, or a .lua file";
    fs::path found = existing(path, remedy);
    if (found.filename() == "lde.json") found = found.parent_path();

    if (!fs::is_directory(found)) {
        Project project = projectIn(found.parent_path(), readManifest(os::text(found.parent_path())));
        project.files = {os::text(found.filename())};
        if (found.filename() != "main.lua") project.name = os::text(found.stem());
        return project;
    }

    const std::optional<Manifest> manifest = readManifest(os::text(found));
    Project project = projectIn(found, manifest);
    if (manifest && !manifest->bin.empty()) {
        // lde starts `bin` from its copy of src/.
        const fs::path inSource = "src" / fs::path(manifest->bin);
        project.files = {fs::exists(found / inSource) ? os::text(inSource) : manifest->bin};
    } else if (manifest && fs::exists(found / "src/init.lua")) {
        project.files = {"src/init.lua"};
    } else if (fs::exists(found / "main.lua")) {
        project.files = {"main.lua"};
    } else if (manifest) {
        fail("{}: the project has no src/init.lua; add one, or name the entry file as \"bin\"",
             os::text(found / "lde.json"));
    } else {
        const std::string hint = files::spellingHint(os::text(found / "main.lua"));
        throw UsageError(fmt::format("there is no game in \"{}\"{}", path,
                                     hint.empty() ? fmt::format("; {}", remedy) : ", which has no main.lua" + hint));
    }
    return project;
}

}  // namespace

Project findGame(const std::string& path) {
    if (isLoveFile(path)) {
        const fs::path file = os::realPath(path);
        return {.folder = os::text(file.parent_path()),
                .name = os::text(file.stem()),
                .files = {"main.lua"},
                .loveSource = os::text(file)};
    }
    Project project = findEntry(path);
    if (isLoveSource(project.folder, project.files.front())) project.loveSource = project.folder;
    return project;
}

bool isLoveGame(const std::string& path) {
    try {
        const std::optional<std::string> archive = findArchive(path);
        return archive ? pack::readGame(files::Archive::open(*archive)).game.isLove
                       : !findGame(path).loveSource.empty();
    } catch (const UsageError&) {
        return false;
    }
}

Project findTests(const std::string& path) {
    const char* remedy = "name a project whose tests are tests/**/*.test.lua";
    fs::path selection = existing(path, remedy);
    if (fs::is_directory(selection / "tests")) selection /= "tests";
    fs::path tests = selection;
    while (tests.filename() != "tests" && tests.has_relative_path()) tests = tests.parent_path();
    if (!tests.has_relative_path())
        throw UsageError(fmt::format("there is no tests folder in \"{}\"; {}", path, remedy));

    const fs::path folder = tests.parent_path();
    Project project = projectIn(folder, readManifest(os::text(folder)));
    const auto add = [&](const fs::path& file) {
        if (os::text(file).ends_with(".test.lua") && !fs::is_directory(file))
            project.files.push_back(os::text(file.lexically_relative(folder)));
    };
    add(selection);
    if (fs::is_directory(selection))
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(selection)) add(entry.path());
    std::sort(project.files.begin(), project.files.end());
    return project;
}

}  // namespace corsac::cli
