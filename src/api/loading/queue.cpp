#include "api/loading/queue.hpp"

#include "api/loading/advance.hpp"
#include "base/tape.hpp"
#include "files/reload.hpp"

#include <corsac/error.hpp>

#include <algorithm>

namespace corsac::api {

namespace {

// Never destroyed, since an Assets may be static too.
std::vector<LoadQueue*>& allQueues() {
    static auto* const queues = new std::vector<LoadQueue*>;
    return *queues;
}

}  // namespace

void advanceLoads(const Draw::Impl& draw) {
    for (LoadQueue* queue : allQueues())
        if (queue->assets.impl().owner.lock().get() == &draw) queue->advance();
}

LoadQueue::LoadQueue(Assets& assets) : assets(assets) { allQueues().push_back(this); }

LoadQueue::~LoadQueue() {
    std::erase(allQueues(), this);
    workers_.replace({});
    for (const auto& job : jobs_) job->drop(leftovers_);
    workers_.wait();
}

std::shared_ptr<Job> LoadQueue::add(Recipe recipe, bool repeatable, std::size_t bytesPerFrame) {
    for (const auto& job : jobs_) {
        const Recipe& other = job->recipe;
        if (job->isDone() || other.path != recipe.path || other.kind != recipe.kind || other.options != recipe.options)
            continue;
        ++job->wanted;
        return job;
    }
    const int maxSide = assets.impl().draw("loader").renderer.maxTextureSize();
    auto job = std::make_shared<Job>(std::move(recipe), maxSide, repeatable, bytesPerFrame);
    job->wanted = 1;
    if (job->recipe.isCached(assets.impl())) {
        job->drop(leftovers_);
        return job;
    }
    jobs_.push_back(job);
    workers_.add([waiting = std::weak_ptr(job->decoding())](int) {
        if (const auto decoding = waiting.lock()) decoding->run();
    });
    return job;
}

std::size_t LoadQueue::advance(const std::shared_ptr<Job>& job, std::optional<std::size_t> budget) {
    const std::size_t sent = job->advance(assets.impl(), budget, leftovers_);
    if (job->failure)
        files::reloadWhenSaved(job->recipe.path, job, [self = std::weak_ptr(assets.impl().loads)](Job& failed) {
            if (const auto queue = self.lock(); queue && failed.failure) queue->retry(failed);
        });
    return sent;
}

void LoadQueue::retry(Job& failed) {
    const std::shared_ptr<Job> job = add(failed.recipe, failed.repeatable, failed.bytesPerFrame);
    finish(job);
    failed.failure = job->failure;
    if (job->failure) throw Error(job->failure->message, job->failure->hint);
}

void LoadQueue::finish(const std::shared_ptr<Job>& job) {
    if (!job->isDone()) advance(job, std::nullopt);
}

void LoadQueue::cancel(Job& job) {
    if (--job.wanted == 0) job.drop(leftovers_);
}

// This is all that depends on the pace of the workers. A replay waits for the files that the recording had by now.
void LoadQueue::noteArrivals() {
    const auto decoded = [&] {
        std::vector<std::size_t> indices;
        for (std::size_t i = 0; i < jobs_.size(); ++i)
            if (!jobs_[i]->repeatable && !jobs_[i]->arrived && jobs_[i]->decoding()->isDone()) indices.push_back(i);
        return indices;
    };
    const auto areJobs = [&](const std::vector<std::size_t>& indices) {
        return std::ranges::all_of(indices, [&](std::size_t i) { return i < jobs_.size(); });
    };
    for (const std::size_t i : tape::pass("loads", decoded, areJobs)) jobs_[i]->arrived = true;
}

void LoadQueue::advance() {
    // These are a frame old, so the renderer has let go of them and a worker will be the last to.
    if (!leftovers_.empty()) workers_.add([rubbish = std::exchange(leftovers_, {})](int) {});
    std::erase_if(jobs_, [](const auto& job) { return job->isDone(); });
    if (jobs_.empty()) return;
    noteArrivals();
    std::size_t spent = 0;
    for (const auto& job : jobs_)
        if ((job->arrived || job->repeatable) && spent < job->bytesPerFrame)
            spent += advance(job, job->bytesPerFrame - spent);
}

}  // namespace corsac::api
