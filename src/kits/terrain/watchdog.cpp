#include "terrain/watchdog.hpp"

#include "base/fail.hpp"
#include "terrain/pulse.hpp"

#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <utility>

namespace corsac::terrain {

namespace {

class Watchdog {
public:
    Pulse pulse;

private:
    void watch(const std::stop_token& stop) {
        std::mutex mutex;
        std::condition_variable_any sleep;
        std::unique_lock lock(mutex);
        bool hasWarned = false;
        while (!sleep.wait_for(lock, stop, 10 * pollInterval, [&] { return stop.stop_requested(); })) {
            const std::chrono::nanoseconds lasted = pulse.look();
            if (!std::exchange(hasWarned, lasted >= patience) && hasWarned) warn(pulse.error().message());
            // A generator that is only slow gets the time to return.
            if (lasted < 3 * patience) continue;
            warn("the game is stopped, since its own thread is stuck in the terrain's generator");
            std::fflush(stdout);
            std::_Exit(1);
        }
    }

    std::jthread thread_{[this](const std::stop_token& stop) { watch(stop); }};
};

}  // namespace

Generator withWatchdog(Generator generator) {
    return [generator = std::move(generator), watchdog = std::make_shared<Watchdog>()](int x, int z) {
        const Pulse::Call call(Pulse::isThreadAttached() ? nullptr : &watchdog->pulse, x, z);
        return generator(x, z);
    };
}

}  // namespace corsac::terrain
