#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace corsac::love {

struct Character {
    char32_t code = 0;
    std::uint32_t color = UINT32_MAX;  // red is the lowest byte
};

// Decoded text, which Lua fills before each call that takes some. As in LÖVE, a string ends at a zero byte, and one
// that is not UTF-8 is an error.
class Characters {
public:
    Characters();

    void set(std::string_view text);
    void clear();
    void add(std::string_view text, double r, double g, double b, double a);
    int size() const { return static_cast<int>(size_); }
    int codeAt(int index) const;

    std::span<const Character> all() const { return {room_.data(), size_}; }

private:
    void append(std::string_view text, std::uint32_t color);

    std::vector<Character> room_;
    std::size_t size_ = 0;
};

// Only that character is decoded.
int firstCode(std::string_view text);

}  // namespace corsac::love
