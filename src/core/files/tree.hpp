#pragma once

// The tree of a game's files: those that it has written, over its mounts, over its own, over the mounts that go under.
// Names are those of `confinedName`. Safe on any thread.

#include "files/source.hpp"

namespace corsac::files::tree {

enum class Level : std::uint8_t { Written, Over, Game, Under };

// Shows the folder `from` of a source as the folder `at` of the tree.
struct Layer {
    std::shared_ptr<const Source> source;
    std::string at, from;
    Level level = Level::Over;
    std::string mount;  // the name that it was mounted by
};

struct Found {
    Entry entry;
    Level level = Level::Game;
    std::shared_ptr<const Source> source;  // null for a folder that only leads to a mount
    std::string name;                      // in the source
};

// All of them, with the one whose files win first. For code that has its own rules, as LÖVE's games do.
std::shared_ptr<const std::vector<Layer>> snapshot();
std::optional<Found> findIn(const Layer& layer, const std::string& name, Detail detail = Detail::Kind);
// Adds the names that `listing` lacks, whatever they are.
void listIn(const Layer& layer, const std::string& folder, Listing& listing);

std::optional<Found> find(const std::string& name, Detail detail = Detail::Kind);
Listing list(const std::string& folder);

// For `files::read`: the file, if it is not the game's own. `path` is any path.
std::optional<Found> findOverlaid(const std::string& path);

// What shows the tree's `folder` as its top, whether it is there yet or not.
std::vector<Layer> layersOf(const std::string& folder);
// Replaces those that were mounted by that name. They hide the others of their level, unless they are `last`.
void mount(const std::string& name, const std::vector<Layer>& layers, bool last = false);
bool unmount(const std::string& name);
std::vector<std::string> mounts();

}  // namespace corsac::files::tree

namespace corsac::files {

// `read` and `whyUnreadable`, for code that sees the functions of <corsac/files.hpp>. It throws if it cannot read.
std::string readNamed(const std::string& path);

}  // namespace corsac::files
