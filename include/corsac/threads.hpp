#pragma once

#include <corsac/value.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

/// Workers, and the channels through which they and the game pass values. A recording keeps all that the game's thread
/// learns from these, and a replay runs no workers. A wait with no `seconds` has no limit.
namespace corsac::threads {

using storage::Value;

class Queue;
struct WorkerState;

inline constexpr int maxWorkers = 256;  ///< that run at once

/// A queue of values, which any thread may use. Copies refer to the same one.
class Channel {
public:
    Channel();
    /// Every call with one name gives the same channel.
    explicit Channel(const std::string& name);

    /// Adds a copy of the value, and gives its number, counted from 1.
    std::uint64_t push(const Value& value) const;
    /// Pushes, and waits until the value has been taken. If the time runs out it gives false, and the value stays.
    bool supply(const Value& value, std::optional<double> seconds = {}) const;
    /// Whether the value of that number has been taken or cleared.
    bool wasTaken(std::uint64_t number) const;

    /// Each gives the oldest value, or nothing if there is none. `peek` leaves it there, and `wait` waits for one.
    std::optional<Value> pop() const;
    std::optional<Value> peek() const;
    std::optional<Value> wait(std::optional<double> seconds = {}) const;

    std::size_t count() const;
    void clear() const;
    /// No other thread uses the channel while `body` runs, unless that waits.
    void atomically(const std::function<void()>& body) const;

private:
    std::shared_ptr<Queue> queue_;
};

/// A thread that runs until its function returns, whether or not this handle lives. What the function throws is thrown
/// on the game's thread as an Error, once: when the next frame begins, or sooner from a wait.
class Worker {
public:
    /// `body` must own what it uses. One that runs for long should wait on channels, sleep, or look at `isStopping`.
    explicit Worker(std::function<void()> body);

    bool isRunning() const;
    /// Gives whether it has ended.
    bool wait(std::optional<double> seconds = {}) const;
    /// Asks it to end, as the end of the program does. Its waits then throw.
    void stop() const;

    /// Keeps its error from being thrown, for a game that looks at `error`.
    void catchErrors() const;
    /// Nothing unless it has failed.
    std::optional<std::string> error() const;

    /// For the engine's own use.
    const std::shared_ptr<WorkerState>& state() const { return state_; }

private:
    std::shared_ptr<WorkerState> state_;
};

/// Whether this thread is a worker that has been asked to end.
bool isStopping();
void sleep(double seconds);
/// How many threads the machine can run at once.
int cores();

}  // namespace corsac::threads
