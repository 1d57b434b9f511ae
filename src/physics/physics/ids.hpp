#pragma once

#include <cstdint>
#include <vector>

namespace corsac::physics {

// Numbers a world's bodies and joints from 1, and never uses a number twice. Lua keeps each object's table under its
// id (lua/corsac/internal/physics.lua), and learns here when no result can name a destroyed one any more.
class Ids {
public:
    std::int64_t make() { return ++last_; }

    // Without this, as in a C++ game, nothing is kept.
    void beginTracking() { isTracking_ = true; }

    // `isListed` says that the lists of contacts and broken joints name it, or that the next ones will.
    void retire(std::int64_t id, bool isListed) {
        if (isTracking_) (isListed ? retired_ : forgotten_).push_back(id);
    }

    // Call it when `step` empties those lists.
    void beginStep() {
        forgotten_.insert(forgotten_.end(), aging_.begin(), aging_.end());
        aging_.swap(retired_);
        retired_.clear();
    }

    // One id that nothing names any more, or 0 if there is none.
    std::int64_t takeForgotten() {
        if (forgotten_.empty()) return 0;
        const std::int64_t id = forgotten_.back();
        forgotten_.pop_back();
        return id;
    }

private:
    std::int64_t last_ = 0;
    std::vector<std::int64_t> retired_, aging_, forgotten_;
    bool isTracking_ = false;
};

}  // namespace corsac::physics
