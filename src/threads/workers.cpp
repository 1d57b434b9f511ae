#include "threads/workers.hpp"

#include "base/outcome.hpp"
#include "base/settings.hpp"
#include "files/reload.hpp"
#include "os/interrupt.hpp"
#include "threads/queue.hpp"

#include <corsac/files.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <list>
#include <thread>

namespace corsac::threads {

// All but `body` is guarded by the crew's mutex.
struct WorkerState {
    std::function<void()> body;
    std::stop_source stop;  // of its latest run
    bool isRunning = false, catchesErrors = false, isErrorUnheard = false;
    std::optional<std::string> error;
};

namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

// How long stopped workers are waited for, and how often a waiting game looks for trouble.
constexpr auto patience = 500ms, lookInterval = 10ms;

struct Crew {
    std::mutex mutex;
    std::condition_variable_any changed;
    // Those that run, or have an error that is unheard or that a reload may mend.
    std::list<std::shared_ptr<WorkerState>> workers;
    std::atomic<int> running = 0, unheard = 0;
    std::atomic<bool> wasUsed = false, hasOnlyWorkers = false;
};

// It is never destroyed, since a worker may be left behind at exit.
Crew& crew() {
    static auto* const instance = new Crew;
    return *instance;
}

thread_local std::stop_token ownToken;

// These three are called with the crew's mutex held.

void hear(WorkerState& worker) { crew().unheard -= std::exchange(worker.isErrorUnheard, false) ? 1 : 0; }

void finish(const std::shared_ptr<WorkerState>& worker, std::optional<std::string> error) {
    worker->isRunning = false;
    worker->error = std::move(error);
    worker->isErrorUnheard = worker->error && !worker->catchesErrors;
    crew().unheard += worker->isErrorUnheard ? 1 : 0;
    --crew().running;
    if (!worker->isErrorUnheard && !(worker->error && settings().watch)) crew().workers.remove(worker);
    crew().changed.notify_all();
}

void launch(const std::shared_ptr<WorkerState>& worker) {
    if (crew().running >= maxWorkers)
        fail("threads.start: {} workers are running, which is the limit; give more jobs to fewer workers", maxWorkers);
    const std::stop_source stop;
    const auto run = [worker, stop] {
        ownToken = stop.get_token();
        std::optional<std::string> error;
        try {
            worker->body();
        } catch (const std::exception& failure) {
            error = failure.what();
        } catch (...) {
            error = "it threw what is not a std::exception";
        }
        const std::scoped_lock lock(crew().mutex);
        // A run that was left behind has been finished already.
        if (worker->isRunning && worker->stop == stop) finish(worker, stop.stop_requested() ? std::nullopt : error);
    };
    try {
        std::thread(run).detach();
    } catch (const std::system_error& error) {
        fail("threads.start: the system gives no more threads ({}); start fewer workers", error.code().message());
    }
    hear(*worker);
    worker->stop = stop;
    worker->isRunning = true;
    worker->error.reset();
    ++crew().running;
    crew().workers.remove(worker);
    crew().workers.push_back(worker);
}

// A stop wakes a worker through the mutex of what it waits on, so none may be held.
void requestStop(const WorkerState& worker) {
    std::unique_lock lock(crew().mutex);
    std::stop_source stop = worker.stop;
    lock.unlock();
    stop.request_stop();
}

void stopAndWait(const std::list<std::shared_ptr<WorkerState>>& workers) {
    for (const auto& worker : workers) requestStop(*worker);
    std::unique_lock lock(crew().mutex);
    const auto isRunning = [](const auto& worker) { return worker->isRunning; };
    crew().changed.wait_for(lock, patience, [&] { return std::ranges::none_of(workers, isRunning); });
    for (const auto& worker : workers)
        if (worker->isRunning) finish(worker, std::nullopt);
}

std::optional<std::string> takeFailure() {
    if (crew().unheard == 0) return std::nullopt;
    const std::scoped_lock lock(crew().mutex);
    for (const auto& worker : crew().workers) {
        if (!worker->isErrorUnheard) continue;
        hear(*worker);
        std::optional<std::string> error = worker->error;
        if (!settings().watch) crew().workers.remove(std::shared_ptr(worker));
        return error;
    }
    return std::nullopt;
}

[[noreturn]] void raise(const std::string& error) { fail("a worker failed: {}", error); }

}  // namespace

void raiseFailure() {
    if (!crew().wasUsed) return;
    if (const std::optional<std::string> error = tape::pass("worker failed", takeFailure)) raise(*error);
}

void stopAll() {
    while (const std::optional<std::string> error = takeFailure()) warn("a worker failed: " + *error);
    // A worker may start another while it is being stopped.
    for (std::unique_lock lock(crew().mutex); !crew().workers.empty();) {
        const auto workers = std::exchange(crew().workers, {});
        lock.unlock();
        stopAndWait(workers);
        lock.lock();
        for (const auto& worker : workers) hear(*worker);
    }
    Queue::forgetNames();
}

void restartWhenSaved(const Worker& worker, const std::string& path) {
    files::reloadWhenSaved(path, worker.state(), [weak = std::weak_ptr(worker.state())](const WorkerState& state) {
        std::unique_lock lock(crew().mutex);
        if (state.stop.stop_requested() || !(state.isRunning || state.error)) return;
        lock.unlock();
        stopAndWait({weak.lock()});
        lock.lock();
        launch(weak.lock());
    });
}

void expectOnlyWorkers() { crew().hasOnlyWorkers = true; }

std::stop_token stopToken() { return ownToken; }

bool await(std::condition_variable_any& changed, std::unique_lock<std::mutex>& lock, std::optional<double> seconds,
           const char* call, const std::function<bool()>& isReady) {
    constexpr double year = 3e7;
    if (seconds && std::isnan(*seconds)) fail("{}: seconds is nan; pass 0 or more", call);
    const bool isEndless = seconds.value_or(year) >= year;
    const std::chrono::duration<double> time(std::clamp(seconds.value_or(year), 0.0, year));
    const Clock::time_point end = Clock::now() + std::chrono::duration_cast<Clock::duration>(time);
    if (ownToken.stop_possible()) {
        // Nothing announces that a stopped worker no longer holds a channel, so this looks again now and then.
        bool isDone = false;
        do {
            isDone =
                changed.wait_until(lock, ownToken, std::min<Clock::time_point>(end, Clock::now() + patience), isReady);
        } while (!isDone && !isStopping() && Clock::now() < end);
        if (isStopping()) fail("{}: the worker was stopped; let it end", call);
        return isDone;
    }
    while (!tape::isReplay()) {
        // These come first, since a worker pushes and fails before it ends.
        const bool isAlone = crew().running == 0;
        if (isReady()) return true;
        if (crew().unheard > 0) {
            lock.unlock();
            const std::optional<std::string> error = takeFailure();
            lock.lock();
            if (error) raise(*error);
            continue;
        }
        if (Clock::now() >= end) break;
        if (os::Interrupts::received()) fail("{}: the process was asked to end; wait with a time limit", call);
        if (isAlone && isEndless && crew().hasOnlyWorkers)
            fail("{}: it would wait for ever, since no worker is running; start one, or pass a time limit", call);
        changed.wait_until(lock, std::min<Clock::time_point>(end, Clock::now() + lookInterval));
    }
    return false;
}

Worker::Worker(std::function<void()> body) : state_(std::make_shared<WorkerState>()) {
    if (!body) fail("threads.start: the function is empty; pass one");
    state_->body = std::move(body);
    if (isStopping()) fail("threads.start: the worker was stopped; let it end");
    if (!crew().wasUsed.exchange(true)) {
        // So that it runs before what was made earlier is destroyed.
        if (std::atexit(stopAll) != 0) throw std::bad_alloc();
    }
    if (tape::isReplay()) return;
    try {
        const tape::Bypass bypass;
        if (!ownToken.stop_possible()) files::folder();
    } catch (const Error&) {  // it matters only to a worker that writes, which then hears of it
    }
    const std::scoped_lock lock(crew().mutex);
    launch(state_);
}

bool Worker::isRunning() const {
    return tape::pass("worker running", [&] {
        const std::scoped_lock lock(crew().mutex);
        return state_->isRunning;
    });
}

bool Worker::wait(std::optional<double> seconds) const {
    return tape::passOrFail("worker wait", [&] {
        std::unique_lock lock(crew().mutex);
        await(crew().changed, lock, seconds, "worker:wait", [&] { return !state_->isRunning; });
        if (!state_->isErrorUnheard) return !state_->isRunning;
        hear(*state_);
        raise(state_->error.value_or(""));
    });
}

void Worker::stop() const { requestStop(*state_); }

void Worker::catchErrors() const {
    const std::scoped_lock lock(crew().mutex);
    state_->catchesErrors = true;
    hear(*state_);
}

std::optional<std::string> Worker::error() const {
    return tape::pass("worker error", [&] {
        const std::scoped_lock lock(crew().mutex);
        hear(*state_);
        return state_->error;
    });
}

bool isStopping() { return ownToken.stop_requested(); }

void sleep(double seconds) {
    tape::passOrFail("sleep", [&] {
        std::mutex mutex;
        std::condition_variable_any never;
        std::unique_lock lock(mutex);
        return await(never, lock, seconds, "threads.sleep", [] { return false; });
    });
}

int cores() {
    const auto count = [] { return static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U)); };
    return tape::pass("cores", count, [](int kept) { return kept >= 1; });
}

}  // namespace corsac::threads
