#pragma once

// The folder that a game writes its own files to. A recording keeps what the game finds there, and a replay has a
// temporary folder in its place. Names are those of `confinedName`. Errors leave out the call and the name.

#include "files/source.hpp"

#include <functional>

namespace corsac::files::written {

// Each gives the game's folder of saves, which holds this one. They are called only on the thread that sets them, and
// other threads use their last answer.
struct Saves {
    std::function<std::string()> peek;   // it changes nothing, and gives an empty path if there is none
    std::function<std::string()> claim;  // before a write
};
// Until this is called there are no written files.
void setSaves(Saves saves);

std::shared_ptr<const Source> source();

// Makes the folder, after which any thread can write to it.
std::string claim();

// What a recording calls a file there.
std::string withinSaves(const std::string& name);

// `hidden` is the game's own file of that name, if there is one. Once that changes, as by an update, the written file
// is set aside.
void write(const std::string& name, std::string_view bytes, const std::optional<std::string>& hidden);
// False, having done nothing, if the game has written no such file.
bool append(const std::string& name, std::string_view bytes);
void makeFolder(const std::string& name);
void rename(const std::string& from, const std::string& to, const std::optional<std::string>& hidden);
bool remove(const std::string& name);

}  // namespace corsac::files::written
