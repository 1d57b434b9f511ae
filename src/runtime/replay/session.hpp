#pragma once

// The process's one recording or replay.

#include <string>
#include <vector>

namespace corsac::replay {

// What the command line asks for. Paths are absolute, or empty for none.
struct Request {
    std::string recordPath, replayPath, framesFolder;
};

Request& request();

// Call this once settings() are complete, and before any of the game's code. Gives the arguments for the game.
// A replay makes settings() what they were in the recording, `headless` too; tape::mode() says whether it is shown.
std::vector<std::string> start(std::vector<std::string> arguments);

// The channel for a value that the game names, which none of the engine's can be.
inline std::string gameChannel(const std::string& name) { return ":" + name; }

// Marks one run and its frames in a recording, or follows the marks in a replay. Otherwise it does nothing.
class Run {
public:
    Run();
    ~Run();
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;

    // Comes before the frame's input. False if a replay has no more frames.
    bool beginFrame();
    // Comes after it, and gives the seconds that the game is to take as passed. A replay in a window waits for them.
    double passTime(double seconds);

private:
    double dueMs_ = 0;
};

}  // namespace corsac::replay
