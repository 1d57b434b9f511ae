#include "pack/tree.hpp"

#include "files/packed.hpp"
#include "os/path.hpp"
#include "pack/destination.hpp"
#include "pack/kinds.hpp"

#include <algorithm>

namespace corsac::pack {

namespace fs = std::filesystem;

Tree::Tree(const std::string& folder, Kind kind)
    : listed_(IgnoreRules::read(folder + "/.corsacignore")), isCompiled_(kind == Kind::Compiled),
      isLone_(kind == Kind::Lone || isPersonalFolder(folder)) {
    Node& top = nodes_.emplace_back(Node{.source = folder, .isFolder = true});
    startGit(top, top.judged.emplace());
}

Node& Tree::mount(const std::string& path, const std::string& folder) {
    Node* top = mounts_[path] = &nodes_.emplace_back(Node{.path = path, .source = folder, .isFolder = true});
    startGit(*top, top->judged.emplace());
    return *top;
}

void Tree::startGit(const Node& folder, Judged& judged) {
    judged.git = &gits_.emplace_back(os::realPath(folder.source));
    judged.gitPathStart = folder.path.empty() ? 0 : folder.path.size() + 1;
}

const std::map<std::string, Node*, std::less<>>& Tree::childrenOf(Node& folder) {
    if (folder.children) return *folder.children;
    auto& children = folder.children.emplace();
    if (!folder.isFolder) return children;
    std::error_code broken;
    const fs::path real = os::realPath(folder.source, broken);
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.source, folder.unreadable)) {
        const std::string name = os::text(entry.path().filename());
        const bool isFolder = entry.is_directory(broken);
        // On Windows the standard library takes a link to a folder for the folder itself.
        const bool isLink =
            entry.is_symlink(broken) || (isFolder && os::realPath(entry, broken) != os::text(real / name));
        children[name] = &nodes_.emplace_back(Node{.path = folder.path.empty() ? name : folder.path + "/" + name,
                                                   .source = os::text(entry.path()),
                                                   .parent = &folder,
                                                   .isFolder = isFolder,
                                                   .isLink = isLink});
    }
    return children;
}

Node* Tree::find(std::string_view path) {
    Node* node = &root();
    for (const auto& [place, top] : mounts_) {
        if (!path.starts_with(place) || (path.size() > place.size() && path[place.size()] != '/')) continue;
        node = top;
        path.remove_prefix(std::min(place.size() + 1, path.size()));
        break;
    }
    while (!path.empty()) {
        const std::string_view name = path.substr(0, path.find('/'));
        const auto& children = childrenOf(*node);
        const auto found = children.find(name);
        if (found == children.end()) return nullptr;
        node = found->second;
        path.remove_prefix(std::min(name.size() + 1, path.size()));
    }
    return node;
}

// Leaving aside git, .corsacignore and the folders above.
Reason Tree::ownReason(const Node& node) {
    const std::string name = node.path.substr(node.path.rfind('/') + 1);
    // Corsac stands in for lupa, which lde installs all the same.
    if (name.ends_with(".corsac") || name.starts_with(".corsac") || name == ".git" || node.path == "target/lupa")
        return Reason::Tooling;
    if (name.starts_with('.')) return Reason::Hidden;
    if (isCompiled_ && isPartOfBuild(node.source, node.isFolder)) return Reason::Source;
    if (isLeftover(name, node.isFolder)) return Reason::Leftover;
    if (!node.isFolder && isSecret(name)) return Reason::Secret;
    if (node.isFolder && node.path == "tests") return Reason::Tests;
    if (!node.isFolder && isRecording(node.source)) return Reason::Recording;
    if (!node.isFolder && isCoreDump(node.source)) return Reason::Leftover;
    if (isFrame(name) && !node.parent->judged->isListedToKeep) return Reason::Frame;
    if (node.isLink) {
        const std::string target = os::text(fs::path(os::realPath(node.source)).lexically_relative(root().source));
        // lde links the packages that it installs.
        if (target.empty() || files::PackedFolder::leadsOut(target))
            return node.parent->path == "target" ? Reason::None : Reason::Link;
        if (Node* own = find(target); own && reasonFor(*own) != Reason::None) return Reason::Link;
    }
    return isLone_ && node.parent == &root() ? Reason::Unnamed : Reason::None;
}

const Judged& Tree::judge(Node& node) {
    if (node.judged) return *node.judged;
    const Judged& above = judge(*node.parent);
    Judged judged = {.reason = above.reason, .git = above.git, .gitPathStart = above.gitPathStart};
    const IgnoreRules::Verdict verdict = listed_.on(node.path, node.isFolder);
    std::error_code broken;
    if (node.path == ".corsac" || (!node.isFolder && !fs::is_regular_file(node.source, broken)) ||
        isPackOutput(node.source)) {
        judged.reason = Reason::Tooling;
    } else if (verdict == IgnoreRules::Verdict::Keep && above.reason < Reason::Listed) {
        judged.reason = Reason::None;
        judged.isListedToKeep = true;
    } else if (verdict == IgnoreRules::Verdict::Ignore) {
        judged.reason = std::max(judged.reason, Reason::Listed);
    } else {
        judged.reason = std::max(judged.reason, ownReason(node));
    }

    const bool asksGit = judged.git && judged.reason < Reason::Git;
    if (asksGit && judged.git->has(node.path.substr(judged.gitPathStart), node.isFolder)) {
        if (!judged.isListedToKeep) judged.reason = Reason::Git;
        judged.git = nullptr;  // it has no more to say of what is inside
    } else if (asksGit && node.isFolder && (node.isLink || GitIgnores::isRepository(node.source))) {
        startGit(node, judged);
    }
    return node.judged.emplace(judged);
}

Reason Tree::reasonFor(Node& node) { return judge(node).reason; }

void Tree::admit(Node& folder, Reason reason) {
    if (reasonFor(folder) != reason) return;
    const auto forget = [](const auto& self, Node& node) -> void {
        if (!node.children) return;
        for (const auto& [name, child] : *node.children) {
            child->judged.reset();
            self(self, *child);
        }
    };
    forget(forget, folder);
    folder.judged->reason = Reason::None;
}

}  // namespace corsac::pack
