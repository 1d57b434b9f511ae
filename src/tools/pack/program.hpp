#pragma once

// A packed game's executable is the corsac program with a mark at its end, which makes it run the archive beside it.

#include <optional>
#include <string>

namespace corsac::pack {

// The bytes of the running program, marked.
std::string markedProgram();

// The archive that a marked program runs, whether or not it is there. Any other file gives nothing.
std::optional<std::string> archiveOfProgram(const std::string& path = "/proc/self/exe");

}  // namespace corsac::pack
