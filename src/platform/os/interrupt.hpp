#pragma once

#include <cstdint>

namespace corsac::os {

// While one lives, a request that the process end is noted instead of killing it, so that a game can save. On Linux
// those are signals. On Windows they are Ctrl+C, Ctrl+Break, closing the console, `taskkill`, signing out and shutting
// down. A game that does not get round to ending is still killed: by a second request, after 10 s, or for making a few
// more of these. They may overlap, and belong to the game's thread.
class Interrupts {
public:
    // A signal that the program ignores or handles itself, as SIGHUP under nohup, is left alone. `Always` makes an
    // exception of SIGINT and SIGTERM.
    enum class Catch : std::uint8_t { IfUnclaimed, Always };

    explicit Interrupts(Catch when = Catch::Always);
    ~Interrupts();
    Interrupts(const Interrupts&) = delete;
    Interrupts& operator=(const Interrupts&) = delete;

    static bool received();

    static constexpr unsigned graceSeconds = 10;
    // A game may have runs to go before it saves, such as its credits. One that starts them without end is killed.
    static constexpr int maxLateStarts = 4;
};

}  // namespace corsac::os
