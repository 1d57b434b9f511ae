#pragma once

#include "api/loading/job.hpp"
#include "base/jobs.hpp"

namespace corsac::api {

// The background loads of one Assets, which owns it.
class LoadQueue {
public:
    explicit LoadQueue(Assets& assets);
    // Waits for the files that are being decoded, and for no others.
    ~LoadQueue();
    LoadQueue(const LoadQueue&) = delete;
    LoadQueue& operator=(const LoadQueue&) = delete;

    Assets& assets;

    // Gives the job that is already under way for the same thing, if there is one.
    std::shared_ptr<Job> add(Recipe recipe, bool repeatable, std::size_t bytesPerFrame);
    void finish(const std::shared_ptr<Job>& job);
    // The job ends when all who added it have cancelled.
    void cancel(Job& job);
    // One frame's work.
    void advance();

private:
    std::size_t advance(const std::shared_ptr<Job>& job, std::optional<std::size_t> budget);
    // Loads its file again, at once. Throws if that fails too.
    void retry(Job& failed);
    void noteArrivals();

    std::vector<std::shared_ptr<Job>> jobs_;  // in the order asked for
    Job::Leftovers leftovers_;
    JobQueue workers_{spareCores(4)};
};

}  // namespace corsac::api
