#pragma once

// Work that runs beside the game. This and base/parallel.hpp share one pool of threads.

#include <chrono>
#include <functional>
#include <memory>
#include <vector>

namespace corsac {

// How many jobs can run at once and leave two cores for the game and the driver: from 1 to `most`.
int spareCores(int most);

// Starts jobs in order, up to `width` at a time. A job may take as long as it likes, or block: it holds up neither
// other queues nor parallel loops.
class JobQueue {
public:
    // `lane` is below the width, and no two running jobs have the same. A job must not throw.
    using Job = std::function<void(int lane)>;

    explicit JobQueue(int width);
    // Drops the jobs that have not started. Running ones go on, so each must own what it uses, or be waited for.
    ~JobQueue();
    JobQueue(const JobQueue&) = delete;
    JobQueue& operator=(const JobQueue&) = delete;

    void add(Job job);
    // Puts these in the place of the jobs that have not started.
    void replace(std::vector<Job> jobs);
    // Both return once no job is waiting or running. The second gives false if the time ran out first.
    void wait();
    bool waitFor(std::chrono::milliseconds time);

private:
    struct State;

    std::shared_ptr<State> state_;
};

}  // namespace corsac
