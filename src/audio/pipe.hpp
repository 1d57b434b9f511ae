#pragma once

#include <algorithm>
#include <deque>
#include <mutex>
#include <span>

namespace corsac::audio {

// Carries a SampleQueue's samples from the game's thread to the mixer's.
class Pipe {
public:
    std::size_t size() const {
        const std::scoped_lock lock(mutex_);
        return samples_.size();
    }

    // Leaves out what would take it past `most`.
    void push(std::span<const float> samples, std::size_t most) {
        const std::scoped_lock lock(mutex_);
        samples = samples.first(std::min(samples.size(), most - samples_.size()));
        samples_.insert(samples_.end(), samples.begin(), samples.end());
    }

    // Gives how many it had for `samples`.
    std::size_t take(std::span<float> samples) {
        const std::scoped_lock lock(mutex_);
        const std::size_t count = std::min(samples.size(), samples_.size());
        std::copy_n(samples_.begin(), count, samples.begin());
        samples_.erase(samples_.begin(), samples_.begin() + std::ptrdiff_t(count));
        return count;
    }

    void clear() {
        const std::scoped_lock lock(mutex_);
        samples_.clear();
    }

private:
    mutable std::mutex mutex_;
    std::deque<float> samples_;
};

}  // namespace corsac::audio
