#pragma once

// Parsed JSON as one flat array, from which Lua's tables, a Value or a loader's own data are made.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::data {

inline constexpr int maxJsonDepth = 512;
inline constexpr std::size_t maxJsonBytes = std::size_t{256} << 20;

// By byte, whether it stands for itself inside a string with nothing more to check.
inline constexpr auto plainInJson = [] {
    std::array<bool, 256> plain{};
    for (std::size_t byte = ' '; byte < 0x80; ++byte) plain[byte] = byte != '"' && byte != '\\';
    return plain;
}();

enum class JsonKind : std::uint8_t { Null, Boolean, Number, String, Array, Object };

// A value or a key, inside a JsonDocument. An array is followed by its items, and an object by its keys and values in
// turn. Each accessor may be used only on a node of its kind.
class JsonNode {
public:
    JsonKind kind() const { return static_cast<JsonKind>(kind_); }
    bool boolean() const { return size_ != 0; }
    double number() const { return number_; }
    std::string_view string() const { return {string_, size_}; }
    // Of an array's items, or an object's pairs.
    std::size_t size() const { return size_; }

    // The first item or key, if `size` is not 0.
    const JsonNode* first() const { return this + 1; }
    // What follows this and all that it holds: the next item, a key's value, or the next key.
    const JsonNode* next() const { return this + (kind() >= JsonKind::Array ? span_ : 1); }
    // The value of an object's last key of that name, or null.
    const JsonNode* find(std::string_view key) const;

private:
    friend class JsonDocument;

    union {
        double number_ = 0;
        const char* string_;
        std::size_t span_;  // in nodes, with its own
    };
    std::uint32_t offset_ = 0;
    std::uint32_t size_ : 29 = 0, kind_ : 3 = 0;
};

class JsonDocument {
public:
    // `text` must outlive it, and is UTF-8, or UTF-16 with a byte-order mark. Errors start with `name`. If `isLenient`,
    // it may have comments, and commas before closing brackets.
    JsonDocument(std::string_view text, std::string_view name, bool isLenient = false);
    JsonDocument(const JsonDocument&) = delete;
    JsonDocument& operator=(const JsonDocument&) = delete;
    ~JsonDocument() = default;

    const JsonNode& root() const { return nodes_.front(); }
    // As in "line 3, column 14".
    std::string placeOf(const JsonNode& node) const { return placeAt(node.offset_); }

private:
    class Parser;

    std::string placeAt(std::size_t offset) const;

    std::optional<std::string> converted_;
    std::string_view text_;
    std::string unescaped_;  // nodes point into it, so it is never made to grow
    std::vector<JsonNode> nodes_;
};

}  // namespace corsac::data
