#include "os/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <ctime>

#include <unistd.h>

namespace corsac::os {

namespace {

// `timeout` and its like signal the process and then its group, which is one request and not two.
constexpr std::int64_t echoMs = 500;

struct Request {
    int signal;
    // Whether it stays caught after a run, while the game saves. Those from the keyboard act at once.
    bool outlastsRun;
    bool caught = false;
    struct sigaction previous = {};
};

Request requests[] = {{SIGINT, false}, {SIGQUIT, false}, {SIGTERM, true},
                      {SIGHUP, true},  {SIGPIPE, true},  {SIGXCPU, true}};

std::atomic<int> pending = 0;
std::atomic<std::int64_t> pendingSinceMs = 0;
int living = 0, lateStarts = 0;

void die(int signal) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

// A closing terminal sends SIGHUP from the shell and again from the kernel, and each write to a closed pipe sends
// SIGPIPE. Nobody means those as a second request.
bool repeatsByItself(int signal) { return signal == SIGHUP || signal == SIGPIPE || signal == SIGXCPU; }

void onSignal(int signal) {
    timespec time = {};
    clock_gettime(CLOCK_MONOTONIC, &time);
    const std::int64_t ms = time.tv_sec * std::int64_t{1000} + time.tv_nsec / 1'000'000;
    if (pending == 0) {
        pendingSinceMs = ms;
        pending = signal;
        alarm(Interrupts::graceSeconds);
    } else if (ms - pendingSinceMs > echoMs && !repeatsByItself(signal)) {
        die(signal);
    }
}

}  // namespace

Interrupts::Interrupts(Catch when) {
    if (living++ == 0 && received() && ++lateStarts > maxLateStarts) {
        std::fflush(nullptr);
        die(pending);
    }
    struct sigaction action = {};
    action.sa_handler = onSignal;
    action.sa_flags = SA_RESTART;
    for (Request& request : requests) {
        struct sigaction current = {};
        sigaction(request.signal, nullptr, &current);
        const bool insists = when == Catch::Always && (request.signal == SIGINT || request.signal == SIGTERM);
        if (current.sa_handler == onSignal || (current.sa_handler != SIG_DFL && !insists)) continue;
        request.caught = sigaction(request.signal, &action, &request.previous) == 0;
    }
}

Interrupts::~Interrupts() {
    if (--living > 0) return;
    if (received()) {
        if (lateStarts == 0) alarm(0);
        return;  // the handlers stay, so that an echo does not kill a game that is saving after its run
    }
    for (Request& request : requests) {
        if (!request.caught || (request.outlastsRun && request.previous.sa_handler == SIG_DFL)) continue;
        struct sigaction current = {};
        sigaction(request.signal, &request.previous, &current);
        if (current.sa_handler != onSignal) sigaction(request.signal, &current, nullptr);  // the program's newer one
        request.caught = false;
    }
}

bool Interrupts::received() { return pending != 0; }

}  // namespace corsac::os
