#include "platform/interrupt.hpp"

#include <atomic>
#include <cstdint>
#include <cstdio>
#include <ctime>

#include <unistd.h>

namespace corsac::platform {

namespace {

constexpr unsigned graceSeconds = 10;
// `timeout` and its like signal the process and then its group, which is one request and not two.
constexpr std::int64_t echoMs = 500;

std::atomic<int> pending = 0;
std::atomic<std::int64_t> pendingSinceMs = 0;

void die(int signal) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void onSignal(int signal) {
    timespec time = {};
    clock_gettime(CLOCK_MONOTONIC, &time);
    const std::int64_t ms = time.tv_sec * std::int64_t{1000} + time.tv_nsec / 1'000'000;
    if (pending == 0) {
        pendingSinceMs = ms;
        pending = signal;
        alarm(graceSeconds);
    } else if (ms - pendingSinceMs > echoMs) {
        die(signal);
    }
}

}  // namespace

Interrupts::Interrupts() {
    if (received()) {
        std::fflush(nullptr);
        die(pending);
    }
    struct sigaction action = {};
    action.sa_handler = onSignal;
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, &previousInterrupt_);
    sigaction(SIGTERM, &action, &previousTerminate_);
}

Interrupts::~Interrupts() {
    if (received()) {
        alarm(0);
        return;  // the handlers stay, so that an echo does not kill a game that is saving after its run
    }
    sigaction(SIGINT, &previousInterrupt_, nullptr);
    sigaction(SIGTERM, &previousTerminate_, nullptr);
}

bool Interrupts::received() { return pending != 0; }

}  // namespace corsac::platform
