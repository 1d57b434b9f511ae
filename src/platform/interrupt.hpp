#pragma once

#include <csignal>

namespace corsac::platform {

// While one lives, SIGINT and SIGTERM ask the game to end instead of killing it. A game that does not get round to it
// is still killed: by a second signal, after 10 s, or when it makes another of these.
class Interrupts {
public:
    Interrupts();
    ~Interrupts();
    Interrupts(const Interrupts&) = delete;
    Interrupts& operator=(const Interrupts&) = delete;

    static bool received();

private:
    struct sigaction previousInterrupt_ = {}, previousTerminate_ = {};
};

}  // namespace corsac::platform
