#pragma once

#include <string>

namespace corsac {

// Warns once of each text, on any thread.
void warnOnce(const std::string& problem);

// Reports a mistake that lupa lets pass with a wrong result. It throws corsac::Error, unless the game is a lupa game:
// that gets one warning for each text, and the call returns.
void refuse(const std::string& problem);

namespace refusals {

// Says whether the game that this process runs is written for lupa.
void setLupaGame(bool isLupaGame);

}  // namespace refusals

}  // namespace corsac
