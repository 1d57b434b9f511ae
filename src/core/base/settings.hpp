#pragma once

#include <corsac/math.hpp>

#include <optional>
#include <string>

namespace corsac {

// What the person who started the process asked for. These win over a game's own options.
struct Settings {
    std::string gameName = "Corsac";  // the default window title
    bool headless = false;
    bool validate = false;
    bool watch = false;
    std::string device;  // a number from `corsac info`, or part of a device's name
    std::optional<int> frames;
    std::optional<Size> size;
    std::string screenshotPath;  // absolute, or empty for none
    std::string statsPath;       // likewise
};

Settings& settings();

}  // namespace corsac
