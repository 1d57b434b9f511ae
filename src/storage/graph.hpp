#pragma once

// A save in memory, between its text and the tables of Lua or C++. It is a few flat arrays, so it takes a fraction of
// their memory, and a table can be held in any number of places.

#include <corsac/value.hpp>

#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace corsac::storage {

struct Graph {
    // Keys of different kinds are sorted in this order.
    enum class Kind : std::uint8_t { Boolean, Number, String, Table };

    // A key or a value.
    struct Cell {
        Kind kind = Kind::Number;
        double number = 0;  // 0 or 1 for a boolean, and for a string or a table its index

        std::size_t index() const { return static_cast<std::size_t>(number); }
    };

    // Two cells, packed.
    struct Entry {
        double keyNumber, valueNumber;
        Kind keyKind, valueKind;

        static Entry of(Cell key, Cell value) { return {key.number, value.number, key.kind, value.kind}; }
        Cell key() const { return {keyKind, keyNumber}; }
        Cell value() const { return {valueKind, valueNumber}; }
    };

    struct Node {
        std::int32_t first = 0, count = 0;  // of its entries, which are in any order
        std::int32_t className = -1;        // the index of a string, or -1
        bool isShared = false;              // it must be set if the table is held twice, or the root once
    };

    // Fails if the strings come to more than a save may hold.
    Cell addString(std::string_view string);
    std::string_view string(std::size_t index) const;
    std::partial_ordering compare(Cell key, Cell other) const;

    std::vector<Node> tables;
    std::vector<Entry> entries;
    std::size_t root = 0;
    std::string text;                      // all the strings, end to end
    std::vector<std::uint32_t> starts{0};  // of each string, and then the end of the last
};

// Fails once a save's text, or what it is made from, has that many bytes.
void checkSize(std::size_t bytes);

Graph toGraph(const Value& data);
// A table that is held in several places becomes a copy in each. A cycle is an error.
Value toValue(const Graph& graph);

// As `save` and `load`.
void saveGraph(const std::string& name, const Graph& data);
std::optional<Graph> loadGraph(const std::string& name);
// The graph that was last loaded under this name is of no use, so its file is copied before it is replaced.
void markDamaged(const std::string& name);

}  // namespace corsac::storage
