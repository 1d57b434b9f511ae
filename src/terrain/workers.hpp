#pragma once

#include "terrain/mesher.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace corsac::terrain {

struct Job {
    explicit Job(const Key& key) : key(key) {}

    const Key key;
    std::atomic<bool> taken = false, done = false;
    // Once it is done.
    GroupMesh mesh;
    std::exception_ptr error;
    double ms = 0;
};

// Threads that mesh groups. Unlike a pool of tasks, the order of their queue changes as the camera moves.
class Workers {
public:
    Workers(const World& world, const Style& style, int count);

    // Replaces the queue. The first job is started first.
    void schedule(std::vector<std::shared_ptr<Job>> jobs);
    // Does the job here unless a worker has taken it.
    void help(Job& job);

private:
    void work(const std::stop_token& stop);

    const World& world_;
    const Style& style_;
    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::vector<std::shared_ptr<Job>> queue_;
    std::size_t next_ = 0;
    std::vector<std::jthread> threads_;
};

}  // namespace corsac::terrain
