#pragma once

// Where a LÖVE game's files are: its source, its save folder and its mounts. They are layers of Corsac's own tree, so
// Corsac's assets come from them too. Until a game names its source and its identity, they are Corsac's game and its
// folder of written files. Safe on any thread.

#include "files/tree.hpp"

namespace corsac::love::filesystem {

// As at the start of the process.
void reset();

// A folder, a zip, or a program that ends in one. Gives why it cannot be used, or nothing.
std::optional<std::string> setSource(const std::string& path);
// Only the first call counts.
void setFused(bool isFused);
// False if the folder would not be inside the user's data folder.
bool setIdentity(const std::string& identity, bool appends);

struct Settings {
    std::string source, identity, requirePath = "?.lua;?/init.lua", cRequirePath = "??";
    bool isFused = false, followsLinks = true;
};
Settings current();
void setRequirePaths(const std::string& requirePath, const std::string& cRequirePath);
void setFollowsLinks(bool followsLinks);

enum class Place : std::uint8_t { Save, Source, SourceBase, Working, User, Appdata, Executable };
std::string pathOf(Place place);

// A folder or zip in the save folder, one that was allowed, or the folder that a fused game is in.
bool mount(const std::string& path, const std::string& at, bool appends);
bool mountBytes(std::string_view bytes, const std::string& name, const std::string& at, bool appends);
bool unmount(const std::string& path);
// For a path that the player has dropped on the window. Gives whether it is a folder.
bool allowMount(const std::string& path);

// For the libraries that call PhysicsFS itself, with any path of the disk.
bool mountAnywhere(const std::string& path, const std::string& at, bool appends);
bool unmountAnywhere(const std::string& path);
std::optional<std::string> mountPoint(const std::string& path);

// The rest is for the other files of this folder.

// The path as a name in the tree. Nothing if LÖVE would refuse it, as it does "." and "..".
std::optional<std::string> nameOf(std::string_view path);

struct View {
    std::shared_ptr<const std::vector<files::tree::Layer>> layers;
    std::shared_ptr<const files::Source> source;  // null while the game's files are Corsac's own layers
    bool hasIdentity = false, followsLinks = true;

    bool shows(const files::tree::Layer& layer) const;
    // Whether its files may be others when a recording is replayed.
    bool isVolatile(const files::tree::Layer& layer) const;
};
View view();

struct SaveFolder {
    std::string path;        // empty if there is none
    bool isCorsacs = false;  // since the game has set no identity
};
// Makes it, unless this is a replay.
SaveFolder claimSaveFolder();

inline constexpr files::FolderRules folderRules = {.caseMayDiffer = true};

}  // namespace corsac::love::filesystem
