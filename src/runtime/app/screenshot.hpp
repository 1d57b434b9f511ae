#pragma once

// The frames that the command writes. They carry a mark, which tells them from a picture that somebody made.

#include <corsac/png.hpp>

#include <string>

namespace corsac {

std::string encodeScreenshot(const Pixels& frame);

// For --screenshot. A file that is there already and has no mark is first copied to PATH.bak, or PATH.bak2 and so on.
void writeScreenshot(const std::string& path, const Pixels& frame);

}  // namespace corsac
