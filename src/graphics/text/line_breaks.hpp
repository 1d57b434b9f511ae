#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace corsac::text {

inline bool isHalfOfFlag(char32_t c) { return c >= 0x1F1E6 && c <= 0x1F1FF; }

// Where Unicode allows a paragraph's lines to break.
class LineBreaks {
public:
    void find(std::span<const char32_t> paragraph);
    bool isAllowedAfter(std::size_t index) const { return allowed_[index] != 0; }

private:
    std::vector<std::uint8_t> allowed_;
    // What libunibreak is given, the index in the paragraph at which each character of that ends, and its answer.
    std::vector<char32_t> shortened_;
    std::vector<std::uint32_t> ends_;
    std::vector<char> answers_;
};

}  // namespace corsac::text
