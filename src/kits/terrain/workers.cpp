#include "terrain/workers.hpp"

#include "base/stopwatch.hpp"
#include "terrain/checks.hpp"
#include "terrain/pulse.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>

namespace corsac::terrain {

namespace {

int countOf(const Options& options) {
    requireWithin("terrain.new", "workers", options.workers, 0, 64);
    return options.workers == 0 ? spareCores(8) : options.workers;
}

}  // namespace

struct Workers::Shared {
    Shared(std::shared_ptr<const Land> land, int count) : land(std::move(land)), pulses(count + 1) {}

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
        jobEnded.notify_all();
    }

    const std::shared_ptr<const Land> land;
    std::vector<Pulse> pulses;  // for each lane of the queue, and last for the spare thread
    std::mutex mutex;
    std::condition_variable jobEnded;
};

// A C++ generator may refer to what the game frees next, so it gets all the time that it is allowed.
Workers::Workers(std::shared_ptr<const Land> land, const Options& options)
    : shared_(std::make_shared<Shared>(std::move(land), countOf(options))),
      graceAtStop_(options.generator.target<IsolatedGenerator>() ? 10 * pollInterval : patience),
      helpsInPlace_(!isUnstoppable(options.generator)), queue_(countOf(options)) {}

Workers::~Workers() {
    queue_.replace({});
    spare_.replace({});
    for (Pulse& pulse : shared_->pulses) pulse.stop();
    while (!queue_.waitFor(pollInterval) || !spare_.waitFor(pollInterval)) {
        // Every pulse is looked at each time, so that their graces run together.
        int stalled = 0;
        for (Pulse& pulse : shared_->pulses) stalled += pulse.look() >= graceAtStop_ ? 1 : 0;
        if (stalled > 0 && stalled == std::ranges::count_if(shared_->pulses, &Pulse::isAttached)) return;
    }
}

void Workers::schedule(const std::vector<std::shared_ptr<Job>>& jobs) {
    std::vector<JobQueue::Job> tasks;
    tasks.reserve(jobs.size());
    for (const std::shared_ptr<Job>& job : jobs)
        tasks.emplace_back([shared = shared_, job](int lane) {
            const Pulse::Attachment attachment(shared->pulses[lane]);
            shared->run(*job);
        });
    queue_.replace(std::move(tasks));
}

void Workers::help(const std::shared_ptr<Job>& job) {
    if (helpsInPlace_) return shared_->run(*job);
    spare_.add([shared = shared_, job](int /*lane*/) {
        const Pulse::Attachment attachment(shared->pulses.back());
        shared->run(*job);
    });
}

void Workers::await(const Job& job) {
    if (job.done) return;
    std::unique_lock lock(shared_->mutex);
    while (!shared_->jobEnded.wait_for(lock, pollInterval, [&] { return job.done.load(); })) requireProgress();
}

void Workers::requireProgress() {
    for (Pulse& pulse : shared_->pulses)
        if (pulse.look() >= patience) throw pulse.error();
}

}  // namespace corsac::terrain
