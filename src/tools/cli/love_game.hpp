#pragma once

// Tells a game that was written for LÖVE from Corsac's and lupa's, by its text. docs/love.md has the rules.

#include <string>

namespace corsac::cli {

// `entry` is relative to `folder`.
bool isLoveSource(const std::string& folder, const std::string& entry);

// Whether the file is a .love, or another zip with a game for LÖVE. It throws if a .love is damaged or has no game.
bool isLoveFile(const std::string& path);

}  // namespace corsac::cli
