#include "storage/trail.hpp"

#include "base/fail.hpp"

#include <algorithm>

namespace corsac::storage {

namespace {

std::string step(const Graph& graph, Graph::Cell cell) {
    if (cell.kind == Graph::Kind::Boolean) return cell.number != 0 ? "[true]" : "[false]";
    if (cell.kind == Graph::Kind::Number) return fmt::format("[{}]", cell.number);
    const std::string_view key = graph.string(cell.index());
    const auto isLetter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
    const bool isName = !key.empty() && key.size() <= 40 && isLetter(key[0]) &&
                        std::ranges::all_of(key, [&](char c) { return isLetter(c) || (c >= '0' && c <= '9'); });
    return isName ? fmt::format(".{}", key) : fmt::format("[\"{}\"]", key.substr(0, 40));
}

}  // namespace

void Trail::enter(Graph::Cell key) {
    keys_.push_back(key);
    if (++values_ > maxValues) fail("there are over {} values by {}; split them among saves", maxValues, place());
}

void Trail::checkDepth() const {
    if (keys_.size() >= maxDepth) fail("tables are nested over {} deep at {}; flatten them", maxDepth, place());
}

std::string Trail::place() const {
    constexpr std::size_t shown = 12;
    std::string text = top_;
    for (std::size_t i = 0; i < std::min(keys_.size(), shown); ++i) text += step(graph_, keys_[i]);
    return keys_.size() > shown ? text + "..." : text;
}

}  // namespace corsac::storage
