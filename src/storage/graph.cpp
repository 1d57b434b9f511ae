#include "storage/graph.hpp"

#include "base/fail.hpp"
#include "storage/trail.hpp"

#include <algorithm>
#include <span>

namespace corsac::storage {

namespace {

using Cell = Graph::Cell;
using Kind = Graph::Kind;

class Flattener {
public:
    Graph run(const Value& data) && {
        add(data);
        return std::move(graph_);
    }

private:
    Cell add(bool boolean) { return {Kind::Boolean, boolean ? 1.0 : 0.0}; }
    Cell add(double number) { return {Kind::Number, number}; }
    Cell add(const std::string& string) { return graph_.addString(string); }

    Cell add(const Value& value) {
        if (const auto* boolean = std::get_if<bool>(&value.variant())) return add(*boolean);
        if (const auto* number = std::get_if<double>(&value.variant())) return add(*number);
        if (const auto* string = std::get_if<std::string>(&value.variant())) return add(*string);

        trail_.checkDepth();
        const std::size_t index = graph_.tables.size(), first = graph_.entries.size();
        graph_.tables.push_back({.first = static_cast<std::int32_t>(first)});
        if (!value.className().empty())
            graph_.tables[index].className = static_cast<int>(add(value.className()).number);
        graph_.entries.resize(first + std::ranges::count_if(value.table(), [](auto& e) { return !e.second.isNil(); }));
        for (const auto& [key, item] : value.table()) {
            if (item.isNil()) continue;
            const Cell keyCell = std::visit([this](const auto& scalar) { return this->add(scalar); }, key.variant());
            trail_.enter(keyCell);
            const Cell itemCell = add(item);
            trail_.leave();
            graph_.entries[first + graph_.tables[index].count++] = Graph::Entry::of(keyCell, itemCell);
        }
        return {Kind::Table, static_cast<double>(index)};
    }

    Graph graph_;
    Trail trail_{graph_};
};

class Expander {
public:
    explicit Expander(const Graph& graph) : graph_(graph), trail_(graph), isOpen_(graph.tables.size()) {}

    Value table(std::size_t index) {
        if (isOpen_[index])
            fail("{} leads back to a table that holds it; only Lua can load such a save", trail_.place());
        trail_.checkDepth();
        isOpen_[index] = true;
        const Graph::Node& node = graph_.tables[index];
        Table items;
        for (const Graph::Entry& entry : std::span(graph_.entries).subspan(node.first, node.count)) {
            trail_.enter(entry.key());
            const Cell item = entry.value();
            items.emplace_hint(items.end(), scalar<Key>(entry.key()),
                               item.kind == Kind::Table ? table(item.index()) : scalar<Value>(item));
            trail_.leave();
        }
        isOpen_[index] = false;
        Value value = std::move(items);
        if (node.className >= 0) value.setClassName(string(node.className));
        return value;
    }

private:
    template <class Scalar>
    Scalar scalar(Cell cell) {
        if (cell.kind == Kind::Boolean) return cell.number != 0;
        if (cell.kind == Kind::Number) return cell.number;
        return string(cell.index());
    }

    // Each place that holds a shared table gets copies of its strings.
    std::string string(std::size_t index) {
        checkSize(bytes_ += graph_.string(index).size());
        return std::string(graph_.string(index));
    }

    const Graph& graph_;
    Trail trail_;
    std::vector<bool> isOpen_;
    std::size_t bytes_ = 0;
};

}  // namespace

void checkSize(std::size_t bytes) {
    if (bytes > maxBytes) fail("it comes to over {} MiB; split it among saves", maxBytes >> 20);
}

Cell Graph::addString(std::string_view string) {
    checkSize(text.size() + string.size());
    text += string;
    starts.push_back(static_cast<std::uint32_t>(text.size()));
    return {Kind::String, static_cast<double>(starts.size() - 2)};
}

std::string_view Graph::string(std::size_t index) const {
    return {text.data() + starts[index], starts[index + 1] - starts[index]};
}

std::partial_ordering Graph::compare(Cell key, Cell other) const {
    if (key.kind != other.kind) return key.kind <=> other.kind;
    if (key.kind == Kind::String) return string(key.index()) <=> string(other.index());
    return key.number <=> other.number;
}

Graph toGraph(const Value& data) {
    if (!std::holds_alternative<Table>(data.variant())) fail("the data is not a table; put it in one");
    return Flattener().run(data);
}

Value toValue(const Graph& graph) { return Expander(graph).table(graph.root); }

}  // namespace corsac::storage
