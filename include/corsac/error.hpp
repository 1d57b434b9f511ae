#pragma once

#include <stdexcept>
#include <string>

namespace corsac {

/// What every Corsac call throws for bad input or a failed device. The call that throws changes nothing.
class Error : public std::runtime_error {
public:
    /// `hint` holds the remedy where the message cannot, because lupa fixes its exact text.
    explicit Error(const std::string& message, std::string hint = {});

    const std::string& hint() const noexcept { return hint_; }

private:
    std::string hint_;
};

}  // namespace corsac
