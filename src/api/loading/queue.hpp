#pragma once

#include "api/loading/job.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace corsac::api {

// The background loads of one Assets, which owns it, and the threads that decode them.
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
    void work(const std::stop_token& stop);

    std::vector<std::shared_ptr<Job>> jobs_;  // in the order asked for
    Job::Leftovers leftovers_;

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::deque<std::weak_ptr<Decoding>> waiting_;
    Job::Leftovers rubbish_;
    std::vector<std::jthread> threads_;
};

}  // namespace corsac::api
