#pragma once

#include <corsac/input.hpp>

#include <string>

namespace corsac::test {

// Adds to a test's key presses what a US keyboard would: the text that they type, and auto-repeat.
class Keyboard {
public:
    void press(Input& input, const std::string& key);
    // Call it after each frame, once the keys that are due have been released.
    void passFrame(Input& input);

private:
    std::string textOf(const Input& input, const std::string& key) const;

    std::string repeating_;  // the key that was pressed last, while it is held
    int framesHeld_ = 0;
    bool capsLock_ = false;
};

}  // namespace corsac::test
