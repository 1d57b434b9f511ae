#pragma once

#include "formats/model.hpp"

#include <set>

namespace corsac::formats {

// Turns an error's "cause; remedy" into a warning's "cause, so `outcome`; remedy".
std::string withOutcome(std::string message, std::string_view outcome);

std::string lowerCase(std::string_view text);

// Finds the files that a model names, however carelessly, and gathers its warnings.
class ModelFiles {
public:
    struct File {
        std::string path;  // where it is, or where it should have been
        std::optional<std::string> bytes;
    };

    explicit ModelFiles(const ModelSource& source) : source(source) {}

    // The file that `name` stands for in the file at `referrer`. One that takes a guess to find comes with a warning.
    File find(const std::string& referrer, const std::string& name);

    // The same text is kept once.
    void warn(const std::string& warning);
    // Puts the model's path before it.
    void warnOfModel(std::string_view text) { warn(source.path + ": " + std::string(text)); }
    std::vector<std::string> takeWarnings() { return std::move(warnings_); }

    const ModelSource& source;

private:
    std::vector<std::string> warnings_;
    std::set<std::string> warned_;
};

}  // namespace corsac::formats
