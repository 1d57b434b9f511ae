#pragma once

#include "base/jobs.hpp"
#include "terrain/mesher.hpp"

#include <atomic>
#include <chrono>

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

// What groups are made from. The workers share it, since one that is stalled in the generator outlives the terrain.
struct Land {
    explicit Land(const Options& options) : world(options), style(options, world) {}

    World world;
    const Style style;
};

// Meshes groups in the background, and notices a generator that does not return.
class Workers {
public:
    Workers(std::shared_ptr<const Land> land, const Options& options);
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    // Replaces the queue. The first job is started first.
    void schedule(const std::vector<std::shared_ptr<Job>>& jobs);
    // Does the job at once unless a worker has taken it: here, or on a spare thread if the generator might never
    // return.
    void help(const std::shared_ptr<Job>& job);
    // Returns once the job is done. Both of these throw Stalled if a worker is.
    void await(const Job& job);
    void requireProgress();

private:
    struct Shared;

    std::shared_ptr<Shared> shared_;
    std::chrono::milliseconds graceAtStop_;
    bool helpsInPlace_;
    JobQueue queue_, spare_{1};
};

}  // namespace corsac::terrain
