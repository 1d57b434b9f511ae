#pragma once

#include "storage/graph.hpp"

#include <corsac/storage.hpp>

namespace corsac::storage {

// Follows a walk through a save: it holds the save to its limits, and names the place of an error.
class Trail {
public:
    explicit Trail(const Graph& graph) : graph_(graph) {}

    // Names the table from which the keys that follow are entered. It is "data" at first.
    void startAt(std::string top) { top_ = std::move(top); }
    void enter(Graph::Cell key);
    void leave() { keys_.pop_back(); }
    // Call it on reaching a table.
    void checkDepth() const;
    std::size_t depth() const { return keys_.size(); }

    // As Lua would write it: data.levels[3].name
    std::string place() const;

private:
    const Graph& graph_;
    std::string top_ = "data";
    std::vector<Graph::Cell> keys_;
    std::size_t values_ = 0;
};

}  // namespace corsac::storage
