#pragma once

#include <array>
#include <string>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace corsac::cli {

// `corsac view`. The viewer itself is lua/corsac/internal/viewer.
class ViewCommand {
public:
    // Adds it to the program's commands.
    explicit ViewCommand(CLI::App& program);
    ViewCommand(const ViewCommand&) = delete;
    ViewCommand& operator=(const ViewCommand&) = delete;

    bool wasChosen() const;
    // Gives the exit status of the process.
    int run() const;

private:
    CLI::App* command_;
    std::string file_, clip_, camera_, light_;
    double time_ = 0;
    std::array<double, 2> orbit_ = {30, 18};
    bool bare_ = false;
};

}  // namespace corsac::cli
