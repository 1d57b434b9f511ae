#pragma once

// What a file or a folder is, by its name or its first bytes.

#include <filesystem>
#include <string>

namespace corsac::pack {

// With its ASCII letters in lower case.
std::string lowered(std::string_view text);

// From the last dot of the file's name, in lower case. It is empty if there is none.
std::string extensionOf(std::string_view path);

// An image, a sound, a model, a font, a shader or a track.
bool isAsset(std::string_view path);

// As a shared library of any system is named.
bool isLibraryName(std::string_view path);

// A C++ game's source code, its build's settings, or what a build makes, other than shared libraries.
bool isPartOfBuild(const std::filesystem::path& path, bool isFolder);

// A backup, or whatever else editors and tools leave behind.
bool isLeftover(const std::string& name, bool isFolder);
// By the names that keys and passwords usually have.
bool isSecret(const std::string& name);

// Named as --frames-to names its files.
bool isFrame(std::string_view name);

bool isRecording(const std::filesystem::path& file);
bool isCoreDump(const std::filesystem::path& file);

// A folder where someone keeps all kinds of things, such as a home folder, a desktop or /tmp. `folder` is canonical.
bool isPersonalFolder(const std::filesystem::path& folder);

}  // namespace corsac::pack
