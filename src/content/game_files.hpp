#pragma once

#include <string>

namespace corsac::content {

// Call it on the game's thread when a game starts. From then on the files that it has written hide its own, and nothing
// is mounted.
void beginGameFiles();

// A cause and a remedy, for a path at which the public files::read found nothing.
std::string whyMissing(const std::string& path);

// As the public files::read, but a missing file is an error too. Errors start with `call`.
std::string readRequired(const std::string& call, const std::string& path);

}  // namespace corsac::content
