#include "pack/contents.hpp"

#include "base/fail.hpp"
#include "files/packed.hpp"
#include "files/read.hpp"
#include "os/mapped_file.hpp"
#include "os/path.hpp"
#include "pack/kinds.hpp"
#include "pack/needs.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>

namespace corsac::pack {

namespace fs = std::filesystem;
using files::Archive;

namespace {

// With the engine and its libraries, this still fits a zip that has no 64-bit sizes.
constexpr std::uint64_t maxBytes = 4'000'000'000;
constexpr const char* leaveOut = "list it in .corsacignore";

class Walker {
public:
    Walker(Tree& tree, Contents& contents) : tree_(tree), contents_(contents) {}

    void addFolder(Node& folder) {
        const std::string real = os::realPath(folder.source);
        // What the game names through such a link is finite.
        if (!above_.insert(real).second && tree_.reasonFor(folder) == Reason::None)
            fail("pack: {} leads back to a folder that holds it; remove the link, or {}", folder.source, leaveOut);
        if (++folders_ > Archive::maxFiles) refuseAsTooMany("folders");
        for (const auto& [name, child] : tree_.childrenOf(folder)) add(*child);
        if (folder.unreadable) throw fs::filesystem_error("", folder.source, folder.unreadable);
        above_.erase(real);
    }

private:
    bool isFrameDump(Node& folder) {
        if (!folder.isFolder || folder.isNeeded || tree_.reasonFor(folder) != Reason::None) return false;
        const auto& children = tree_.childrenOf(folder);
        const auto isDumped = [&](const auto& child) { return tree_.reasonFor(*child.second) == Reason::Frame; };
        return !children.empty() && std::ranges::all_of(children, isDumped);
    }

    void add(Node& node) {
        const std::string &source = node.source, &path = node.path;
        const Reason reason = isFrameDump(node) ? Reason::Frame : tree_.reasonFor(node);
        const bool keepsInside = node.isFolder && reason < Reason::Listed && tree_.keepsInside(node);
        if (reason == Reason::Tooling && !node.isNeeded) {
            std::error_code broken;
            if (!node.isFolder && !fs::is_regular_file(source, broken) && !tree_.isLone())
                warn(fmt::format("pack: leaving out {}, which is neither a file nor a folder", source));
            return;
        }
        if (reason != Reason::None && !node.isNeeded && !keepsInside)
            return contents_.report.addLeftOut(node.isFolder ? path + "/" : path, reason);
        if (!Archive::allows(path))
            fail("pack: {} has a \"\\\" in its path, or over {} bytes; rename it, or {}", source, Archive::maxPathBytes,
                 leaveOut);
        if (node.isFolder) return addFolder(node);
        if (!contents_.files.emplace(path, source).second) return;
        if (tree_.isListedToKeep(node)) contents_.listedToKeep.insert(path);

        const std::uint64_t size = fs::file_size(source);
        if (size > Archive::maxFileBytes)
            fail("pack: {} is over the limit of 1 GiB; split it, or {}", source, leaveOut);
        if ((contents_.bytes += size) > maxBytes)
            fail("pack: the game's files are over the limit of 4 GB; list what it does not need in .corsacignore");
        if (contents_.files.size() >= Archive::maxFiles) refuseAsTooMany("files");
    }

    [[noreturn]] static void refuseAsTooMany(const char* things) {
        fail("pack: the game reaches the limit of {} {}; list what it does not need in .corsacignore",
             Archive::maxFiles, things);
    }

    Tree& tree_;
    Contents& contents_;
    std::set<std::string> above_;
    std::size_t folders_ = 0;
};

// Gives the packages their places in the archive, and lists the folders of those that lie outside the game's.
std::vector<Node*> placePackages(Tree& tree, Game& game) {
    const fs::path root = tree.root().source;
    std::vector<Node*> outside;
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
                                                   os::text(source.lexically_normal().parent_path().filename()));
            const auto [place, isNew] = moved.try_emplace(package.folder, inside);
            package.folder = place->second;
            if (isNew) outside.push_back(&tree.mount(package.folder, os::text(source)));
        } else if (Node* inside = tree.find(package.folder); inside && tree.reasonFor(*inside) < Reason::Listed) {
            tree.admit(*inside, tree.reasonFor(*inside));
            inside->markNeeded();
        }
    }
    return outside;
}

// Git usually ignores target/, where lde installs packages. Those that have a folder of their own are copies there.
void admitInstalledPackages(Tree& tree, const Game& game) {
    Node* target = game.packages.empty() ? nullptr : tree.find("target");
    if (!target) return;
    for (const auto& [name, installed] : tree.childrenOf(*target)) {
        const auto package = std::ranges::find(game.packages, name, &Game::Package::name);
        const bool isCopy = package != game.packages.end() && !package->folder.empty();
        const bool holdsModules = installed->isFolder || name.ends_with(".lua") || isLibraryName(name);
        if (isCopy || !holdsModules || name == "tests" || tree.reasonFor(*installed) != Reason::Git) continue;
        tree.admit(*installed, Reason::Git);
        installed->markNeeded();
    }
}

// The window and the executable take these with no word from the game, so they count even if git ignores them.
void admitDetails(Tree& tree) {
    for (const char* name : {iconName, detailsName}) {
        Node* file = tree.isLone() ? nullptr : tree.find(name);
        if (file && tree.reasonFor(*file) <= Reason::Git) file->markNeeded();
    }
}

Contents collect(Tree& tree, Game game, const Origin& origin, const std::vector<Node*>& packages) {
    Contents contents;
    admitDetails(tree);
    markNeeded(tree, game, origin, contents.report);
    Walker walker(tree, contents);
    walker.addFolder(tree.root());
    for (Node* package : packages) walker.addFolder(*package);
    contents.game = std::move(game);
    return contents;
}

}  // namespace

Contents gather(const std::string& folder, Game game, bool isLone) {
    // An lde.json makes a project of the folder, whichever of its files was named.
    Tree tree(folder, isLone && game.packages.empty() ? Tree::Kind::Lone : Tree::Kind::Folder);
    const std::vector<Node*> packages = placePackages(tree, game);
    admitInstalledPackages(tree, game);

    game.entry = files::PackedFolder::normal(game.entry);
    if (const std::string entry = os::text(fs::path(folder) / game.entry); !files::exists(entry))
        fail("pack: cannot open {}: {}", entry, files::whyUnreadable(entry));
    Node* entry = tree.find(game.entry);
    if (!entry || tree.reasonFor(*entry) >= Reason::Listed)
        fail("pack: the entry file, {}, would be left out; move it into the game's folder, or keep it with a \"!\" "
             "line in .corsacignore",
             game.entry);

    return collect(tree, std::move(game), {.entry = entry}, packages);
}

Contents gatherFromZip(const std::string& zip, Game game, const std::string& scratch) {
    const Archive archive = Archive::open(zip, Archive::Maker::Anyone);
    Contents contents{.game = std::move(game)};
    for (const std::string& path : archive.paths()) {
        if (path.starts_with(".corsac/")) continue;
        if ((contents.bytes += archive.size(path)) > maxBytes)
            fail("pack: the game's files are over the limit of 4 GB");
        const std::string copy = fmt::format("{}/{}", scratch, contents.files.size());
        const std::string bytes = archive.read(path);
        if (!std::ofstream(os::pathOf(copy), std::ios::binary).write(bytes.data(), std::ssize(bytes)).flush())
            fail("pack: cannot unpack {} into {}; check the disk's free space", zip, scratch);
        contents.files.emplace(path, copy);
    }
    return contents;
}

Contents gatherForProgram(const std::string& folder, Game game, const std::string& program) {
    Tree tree(folder, Tree::Kind::Compiled);
    return collect(tree, std::move(game), {.program = os::MappedFile(program).bytes()}, {});
}

}  // namespace corsac::pack
