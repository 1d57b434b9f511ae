#pragma once

#include <string>
#include <vector>

namespace corsac::errors {

// An error's report, taken apart and with the source that it points at.
struct Failure {
    // `report` is the message, then perhaps a line "hint: ...", then a line "  at file:line in name" for each frame.
    explicit Failure(std::string report);

    // The report and the source line, for stderr.
    std::string text() const;

    std::string report, message, hint;
    std::vector<std::string> frames;  // without the "at"

    // Empty if no file that it names can be read.
    std::string file;
    int line = 0, firstLine = 0;
    std::vector<std::string> source;  // the lines around it, from `firstLine`
};

}  // namespace corsac::errors
