#pragma once

#include <functional>
#include <string>
#include <vector>

namespace corsac {

/// Makes a C++ game behave as `corsac run` does. It applies the options in `argv` (--headless, --frames, --size,
/// --screenshot, --stats, --validate, --device, --help), calls `body`, and prints any exception that escapes it.
/// Return its result from `main`: 0, 1 after an exception or a validation message, or 2 for a wrong command line.
/// Leave `source` out: by it a program finds its saves after it has been both rebuilt and moved.
int runMain(int argc, const char* const* argv, const std::function<void()>& body,
            const char* source = __builtin_FILE());

/// The same, for a game that has arguments of its own: those after "--".
int runMain(int argc, const char* const* argv, const std::function<void(const std::vector<std::string>&)>& body,
            const char* source = __builtin_FILE());

}  // namespace corsac
