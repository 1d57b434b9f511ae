#pragma once

#include <string>
#include <vector>

namespace corsac::pack {

struct ProcessResult {
    int status = 0;
    std::string output, errors;
};

// Runs the program that the first word names, with no shell, and waits for it. If it cannot be started, the error goes
// on with `purpose`, as in "which finds the licences; install it".
ProcessResult runProcess(std::vector<std::string> words, const char* purpose);

}  // namespace corsac::pack
