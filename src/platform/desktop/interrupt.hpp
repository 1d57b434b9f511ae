#pragma once

#include <cstdint>

namespace corsac::platform {

// While one lives, the signals that ask a process to end are noted instead of killing it, so that a game can save. A
// game that does not get round to ending is still killed: by a second signal, after 10 s, or for making a few more of
// these. They may overlap, and belong to the game's thread.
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
};

}  // namespace corsac::platform
