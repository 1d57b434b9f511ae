#pragma once

#include "pack/git.hpp"
#include "pack/ignore.hpp"

#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace corsac::pack {

// Why something stays out of a game. Where several apply, the last in this order counts.
enum class Reason : std::uint8_t {
    None,
    Unnamed,  // beside a lone script
    Link,     // through a link that leads out of the game's folder
    Frame,
    Git,
    Tests,
    Recording,
    Leftover,
    Secret,
    Hidden,
    Source,   // of a C++ game, or made by its build
    Foreign,  // a library for another system
    Listed,   // in .corsacignore
    Tooling,  // what Corsac and git keep for themselves, and what cannot be packed
};

// What the rules make of a file or a folder.
struct Judged {
    Reason reason = Reason::None;
    bool isListedToKeep = false;
    GitIgnores* git = nullptr;
    std::size_t gitPathStart = 0;  // where in a child's path the part that `git` knows starts
};

// A file or a folder that a game could reach.
struct Node {
    void markNeeded() {
        for (Node* node = this; node; node = node->parent) node->isNeeded = true;
    }

    std::string path;  // in the archive
    std::string source;
    Node* parent = nullptr;
    bool isFolder = false;
    bool isLink = false;
    bool isNeeded = false;  // it goes in whatever its reason, or holds a file that does

    // The rest is the Tree's.
    std::optional<Judged> judged;
    std::optional<std::map<std::string, Node*, std::less<>>> children;
    std::error_code unreadable;
};

// The files in and around a game. Folders are read when they are first asked for, so a script in a home folder does
// not cost a walk of it. Links are followed, as the game follows them.
class Tree {
public:
    enum class Kind : std::uint8_t {
        Folder,
        Lone,      // what the game does not name is no part of it
        Compiled,  // the folder of a C++ game
    };

    Tree(const std::string& folder, Kind kind);

    Node& root() { return nodes_.front(); }
    bool isLone() const { return isLone_; }

    // Puts a folder from outside at `path`, which is under ".corsac/".
    Node& mount(const std::string& path, const std::string& folder);

    const std::map<std::string, Node*, std::less<>>& childrenOf(Node& folder);

    // Null if there is none. `path` is lexically normal, and empty for the root.
    Node* find(std::string_view path);

    Reason reasonFor(Node& node);
    bool isListedToKeep(Node& node) { return judge(node).isListedToKeep; }

    // Makes a folder that is left out for `reason` one of the game's own, whose files are judged as any others.
    void admit(Node& folder, Reason reason);

    // Whether .corsacignore may keep something inside a folder that is itself left out.
    bool keepsInside(const Node& folder) const { return listed_.keepsInside(folder.path); }

private:
    const Judged& judge(Node& node);
    Reason ownReason(const Node& node);
    void startGit(const Node& folder, Judged& judged);

    IgnoreRules listed_;
    bool isCompiled_, isLone_;
    std::deque<Node> nodes_;
    std::deque<GitIgnores> gits_;
    std::map<std::string, Node*> mounts_;
};

}  // namespace corsac::pack
