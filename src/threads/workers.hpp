#pragma once

// What the loop, the Lua host and channels need of workers. "The game's thread" is any that is not a worker.

#include <corsac/threads.hpp>

#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace corsac::threads {

// Throws the oldest error of a worker that the game has not heard of. Call it when a frame begins.
void raiseFailure();

// Ends a game's workers, warns of errors that it has not heard of, and forgets its named channels. A worker that has
// not ended after a moment, as one that is inside a system call, is left behind.
void stopAll();

// Under --watch, starts the worker again when the file or a part of it is saved, unless it has finished or was stopped.
void restartWhenSaved(const Worker& worker, const std::string& path);

// Says that the program has no threads but workers, so that a wait with none running can be refused.
void expectOnlyWorkers();

// Of the worker that this thread is. The game's thread has an empty one.
std::stop_token stopToken();

// Waits until `isReady`, and gives false if the time runs out first, as it does at once in a replay. It throws in a
// worker that is stopped. On the game's thread it throws a worker's error, or if the process is asked to end.
bool await(std::condition_variable_any& changed, std::unique_lock<std::mutex>& lock, std::optional<double> seconds,
           const char* call, const std::function<bool()>& isReady);

}  // namespace corsac::threads
