#include "terrain/workers.hpp"

#include "base/stopwatch.hpp"
#include "terrain/checks.hpp"

namespace corsac::terrain {

Workers::Workers(const World& world, const Style& style, int count) : world_(world), style_(style) {
    requireWithin("terrain.new", "workers", count, 0, 64);
    if (count == 0) count = std::clamp(static_cast<int>(std::thread::hardware_concurrency()) - 2, 1, 8);
    for (int i = 0; i < count; ++i) threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void Workers::schedule(std::vector<std::shared_ptr<Job>> jobs) {
    const bool any = !jobs.empty();
    {
        const std::lock_guard lock(mutex_);
        queue_.swap(jobs);
        next_ = 0;
    }
    if (any) wake_.notify_one();
}

void Workers::help(Job& job) {
    if (job.taken.exchange(true)) return;
    const Stopwatch stopwatch;
    try {
        job.mesh = meshGroup(world_, style_, job.key);
    } catch (...) {
        job.error = std::current_exception();
    }
    job.ms = stopwatch.ms();
    job.done = true;
    job.done.notify_all();
}

void Workers::work(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        std::unique_lock lock(mutex_);
        if (!wake_.wait(lock, stop, [&] { return next_ < queue_.size(); })) return;
        const std::shared_ptr<Job> job = std::move(queue_[next_++]);
        const bool more = next_ < queue_.size();
        lock.unlock();
        // Each wakes the next, so that the game's thread pays for one.
        if (more) wake_.notify_one();
        help(*job);
    }
}

}  // namespace corsac::terrain
