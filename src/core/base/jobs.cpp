#include "base/jobs.hpp"

#include "base/parallel.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <numeric>
#include <thread>

// ThreadSanitizer cannot see how Debian's oneTBB orders its tasks, and suppressing it would hide every task's body.
#ifdef __SANITIZE_THREAD__
#include <future>
#else
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#endif

namespace corsac {

namespace {

#ifdef __SANITIZE_THREAD__

struct Arena {
    explicit Arena(int /*width*/) {}
    template <class Task>
    void enqueue(Task task) {
        std::thread(std::move(task)).detach();
    }
};

#else

// By default oneTBB has one thread for each core, so a queue's long jobs would take them from the frame's loops. With
// the limit raised, each arena gets as many as its own width. Threads are made only when an arena needs them.
struct Arena : tbb::task_arena {
    explicit Arena(int width) : task_arena(width, 0) {
        static const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, 256);
    }
};

#endif

}  // namespace

void parallelFor(std::size_t count, std::size_t grain, const void* body,
                 void (*call)(const void*, std::size_t, std::size_t)) {
#ifdef __SANITIZE_THREAD__
    const std::size_t parts = count / grain > 4 ? 4 : 2;
    std::vector<std::future<void>> runs;
    for (std::size_t i = 0; i < parts; ++i)
        runs.push_back(std::async(std::launch::async, call, body, count * i / parts, count * (i + 1) / parts));
    for (std::future<void>& run : runs) run.get();
#else
    // Workers wake late and unevenly, which small runs even out.
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, (grain + 3) / 4),
                      [&](const auto& run) { call(body, run.begin(), run.end()); });
#endif
}

int spareCores(int most) { return std::clamp(static_cast<int>(std::thread::hardware_concurrency()) - 2, 1, most); }

struct JobQueue::State : std::enable_shared_from_this<State> {
    explicit State(int width) : arena(width), width(width), freeLanes(width) {
        std::iota(freeLanes.rbegin(), freeLanes.rend(), 0);
    }

    bool isIdle() const { return freeLanes.size() == width; }

    // Opens one more lane if there is work for it. That lane opens the next, so the game's thread pays for one.
    void openLane() {
        if (waiting.empty() || freeLanes.empty()) return;
        arena.enqueue([self = shared_from_this(), lane = freeLanes.back()] { self->drain(lane); });
        freeLanes.pop_back();
    }

    void drain(int lane) noexcept {
        std::unique_lock lock(mutex);
        while (!waiting.empty()) {
            Job job = std::move(waiting.front());
            waiting.pop_front();
            openLane();
            lock.unlock();
            job(lane);
            job = nullptr;
            lock.lock();
        }
        freeLanes.push_back(lane);
        if (isIdle()) idle.notify_all();
    }

    Arena arena;
    const std::size_t width;
    std::mutex mutex;
    std::condition_variable idle;
    std::deque<Job> waiting;
    std::vector<int> freeLanes;
};

JobQueue::JobQueue(int width) : state_(std::make_shared<State>(width)) {}

JobQueue::~JobQueue() { replace({}); }

void JobQueue::add(Job job) {
    const std::lock_guard lock(state_->mutex);
    state_->waiting.push_back(std::move(job));
    state_->openLane();
}

void JobQueue::replace(std::vector<Job> jobs) {
    // The old jobs are destroyed after the lock is released.
    std::deque<Job> others(std::make_move_iterator(jobs.begin()), std::make_move_iterator(jobs.end()));
    const std::lock_guard lock(state_->mutex);
    state_->waiting.swap(others);
    state_->openLane();
}

void JobQueue::wait() {
    std::unique_lock lock(state_->mutex);
    state_->idle.wait(lock, [&] { return state_->isIdle(); });
}

bool JobQueue::waitFor(std::chrono::milliseconds time) {
    std::unique_lock lock(state_->mutex);
    return state_->idle.wait_for(lock, time, [&] { return state_->isIdle(); });
}

}  // namespace corsac
