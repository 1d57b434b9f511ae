#pragma once

// The exit statuses that the corsac command and C++ games share.

#include <functional>
#include <stdexcept>

namespace corsac {

// The command line is at fault rather than the game.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Gives what `body` returns, or prints what it throws and gives 2 for a UsageError and 1 for anything else.
int statusOf(const std::function<int()>& body);

// Turns success into failure if Vulkan validation has reported anything. Ask once the game's resources are freed.
int withValidation(int status);

}  // namespace corsac
