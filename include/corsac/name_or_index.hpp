#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>

namespace corsac {

/// Names a node or a morph target, or gives its place in Model::nodes or Model::morphs. Like a std::string_view, it
/// does not own its text.
struct NameOrIndex {
    NameOrIndex() = default;
    template <std::convertible_to<std::string_view> Text>
    NameOrIndex(const Text& text) : name(text) {}  // NOLINT(google-explicit-constructor)
    template <std::integral Integer>
    NameOrIndex(Integer place)  // NOLINT(google-explicit-constructor)
        : index(static_cast<std::int64_t>(place)), isIndex(true) {}

    std::string_view name;
    std::int64_t index = 0;
    bool isIndex = false;
    int first = 0;  ///< the index of the first item, which is 1 for a call from Lua
};

}  // namespace corsac
