#pragma once

// A table that is saved from where it lies, without being copied into a Value.

#include <corsac/value.hpp>

#include <functional>
#include <string_view>
#include <vector>

namespace corsac::storage {

struct Outline {
    // Names a table to `entriesOf`.
    struct Node {
        const void* table;
    };
    using Item = std::variant<bool, double, std::string_view, Node>;
    using Entries = std::vector<std::pair<Key, Item>>;

    Node root;
    std::function<Entries(Node)> entriesOf;  // in any order
};

// As `save`.
void saveOutline(const std::string& name, const Outline& data);

}  // namespace corsac::storage
