#include "terrain/workers.hpp"

#include "base/stopwatch.hpp"
#include "terrain/checks.hpp"
#include "terrain/pulse.hpp"

#include <condition_variable>
#include <mutex>

namespace corsac::terrain {

struct Workers::Worker {
    Pulse pulse;
    bool hasEnded = false;  // under the mutex
};

struct Workers::Shared {
    std::shared_ptr<const Land> land;
    std::mutex mutex;
    std::condition_variable wake, ended;  // a job, or a worker
    std::vector<std::shared_ptr<Job>> queue;
    std::size_t next = 0;
    bool isStopping = false;

    void run(Job& job) {
        if (job.taken.exchange(true)) return;
        const Stopwatch stopwatch;
        try {
            job.mesh = meshGroup(land->world, land->style, job.key);
        } catch (...) {
            job.error = std::current_exception();
        }
        job.ms = stopwatch.ms();
        const std::lock_guard lock(mutex);
        job.done = true;
        ended.notify_all();
    }

    void work(Worker& worker) {
        worker.pulse.attach();
        std::unique_lock lock(mutex);
        while (true) {
            wake.wait(lock, [&] { return isStopping || next < queue.size(); });
            if (isStopping) break;
            std::shared_ptr<Job> job = std::move(queue[next++]);
            const bool more = next < queue.size();
            lock.unlock();
            // Each wakes the next, so that the game's thread pays for one.
            if (more) wake.notify_one();
            run(*job);
            job.reset();
            lock.lock();
        }
        worker.hasEnded = true;
        ended.notify_all();
    }
};

// A C++ generator may refer to what the game frees next, so it gets all the time that it is allowed.
Workers::Workers(std::shared_ptr<const Land> land, const Options& options)
    : shared_(std::make_shared<Shared>()),
      graceAtStop_(options.generator.target<IsolatedGenerator>() ? 10 * pollInterval : patience) {
    int count = options.workers;
    requireWithin("terrain.new", "workers", count, 0, 64);
    if (count == 0) count = std::clamp(static_cast<int>(std::thread::hardware_concurrency()) - 2, 1, 8);
    shared_->land = std::move(land);
    threads_.reserve(count);
    try {
        for (int i = 0; i < count; ++i) {
            const auto worker = std::make_shared<Worker>();
            threads_.emplace_back(std::thread([shared = shared_, worker] { shared->work(*worker); }), worker);
        }
    } catch (...) {
        stop();
        throw;
    }
}

Workers::~Workers() { stop(); }

void Workers::stop() {
    for (auto& [thread, worker] : threads_) worker->pulse.stop();
    std::unique_lock lock(shared_->mutex);
    shared_->isStopping = true;
    shared_->queue.clear();
    shared_->wake.notify_all();
    const auto isBusy = [&](const auto& entry) {
        return !entry.second->hasEnded && entry.second->pulse.look() < graceAtStop_;
    };
    // Counting looks at every worker each time, so that their graces run together.
    while (std::ranges::count_if(threads_, isBusy) > 0) shared_->ended.wait_for(lock, pollInterval);
    for (auto& [thread, worker] : threads_) worker->hasEnded ? thread.join() : thread.detach();
}

void Workers::schedule(std::vector<std::shared_ptr<Job>> jobs) {
    const bool any = !jobs.empty();
    {
        const std::lock_guard lock(shared_->mutex);
        shared_->queue.swap(jobs);
        shared_->next = 0;
    }
    if (any) shared_->wake.notify_one();
}

void Workers::help(Job& job) { shared_->run(job); }

void Workers::await(const Job& job) {
    if (job.done) return;
    std::unique_lock lock(shared_->mutex);
    while (!shared_->ended.wait_for(lock, pollInterval, [&] { return job.done.load(); })) requireProgress();
}

void Workers::requireProgress() {
    for (auto& [thread, worker] : threads_)
        if (worker->pulse.look() >= patience) throw worker->pulse.error();
}

}  // namespace corsac::terrain
