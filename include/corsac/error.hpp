#pragma once

#include <stdexcept>
#include <string>

namespace corsac {

/// What every Corsac call throws for bad input or a failed device. The call that throws changes nothing.
///
/// `what()` reads "game.cpp:12: message; hint". It names the game's line if the game was built with line information.
class Error : public std::runtime_error {
public:
    /// `hint` holds the remedy where the message cannot, because lupa fixes its exact text.
    explicit Error(std::string message, std::string hint = {});

    /// The text alone, with neither the game's line nor the hint.
    const std::string& message() const noexcept { return message_; }
    const std::string& hint() const noexcept { return hint_; }

private:
    std::string message_, hint_;
};

}  // namespace corsac
