#pragma once

// Finds out what a path on the command line names.

#include "script/host.hpp"

#include <string>
#include <vector>

namespace corsac::cli {

// Paths other than `folder` are relative to it.
struct Project {
    std::string folder;  // absolute
    std::string name;
    std::vector<script::Package> packages;
    std::vector<std::string> files;  // the game's entry file, or the test files in order
    // For a game that was written for LÖVE: its folder again, or its archive. It is empty for any other.
    std::string loveSource;
};

// `path` is a folder with main.lua or lde.json, a Lua file, or a .love.
Project findGame(const std::string& path);

// Whether `path` names a game for LÖVE, packed or not. It is false if there is no game there.
bool isLoveGame(const std::string& path);

// `path` is a project with a tests folder, or a folder or file inside that.
Project findTests(const std::string& path);

}  // namespace corsac::cli
