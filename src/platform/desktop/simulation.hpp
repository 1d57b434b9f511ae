#pragma once

// What stands in for the desktop while there is no window, and what waits for the game to ask for it.

#include <corsac/system.hpp>

namespace corsac::platform {

struct StandIn {
    system::Simulation asked;
    std::string clipboard;
    std::vector<std::string> openedUrls;
};

StandIn& standIn();

// Keeps the path for files::dropped.
void keepDropped(const std::string& path);
void forgetDropped();

}  // namespace corsac::platform
