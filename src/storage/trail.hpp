#pragma once

#include <corsac/storage.hpp>

namespace corsac::storage {

// Follows a walk through a save: it holds the save to its limits, and names the place of an error.
class Trail {
public:
    // `key` must live until the matching `leave`.
    void enter(const Key& key);
    void leave() { keys_.pop_back(); }
    // Call it on reaching a table.
    void checkDepth() const;

    // As Lua would write it: data.levels[3].name
    std::string place() const;

private:
    std::vector<const Key*> keys_;
    std::size_t values_ = 0;
};

}  // namespace corsac::storage
