#include "love/font/characters.hpp"

#include "base/fail.hpp"

#include <array>
#include <bit>

namespace corsac::love {

namespace {

[[noreturn]] void failDecoding(const char* cause) { fail("UTF-8 decoding error: {}", cause); }

// Games match on which of these errors it is.
char32_t takeCharacter(std::string_view text, std::size_t& at) {
    if (at == text.size()) failDecoding("Not enough space");
    const auto lead = static_cast<std::uint8_t>(text[at++]);
    const int length = std::countl_one(lead);
    if (length == 0) return lead;
    if (length == 1 || length > 4) failDecoding("Invalid UTF-8");
    char32_t code = lead & 0x7FU >> length;
    for (int i = 1; i < length; ++i) {
        if (at == text.size()) failDecoding("Not enough space");
        const auto next = static_cast<std::uint8_t>(text[at++]);
        if (next >> 6 != 2) failDecoding("Invalid UTF-8");
        code = code << 6 | (next & 0x3FU);
    }
    if (code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) failDecoding("Invalid code point");
    constexpr std::array<char32_t, 3> leastOfLength{0x80, 0x800, 0x10000};
    if (code < leastOfLength[length - 2]) failDecoding("Invalid UTF-8");
    return code;
}

}  // namespace

Characters::Characters() = default;

void Characters::clear() { size_ = 0; }

void Characters::set(std::string_view text) {
    size_ = 0;
    append(text, UINT32_MAX);
}

void Characters::add(std::string_view text, double r, double g, double b, double a) {
    const auto byteOf = [](double channel) {
        return channel >= 1 ? 255U : channel > 0 ? static_cast<std::uint32_t>(static_cast<float>(channel) * 255) : 0U;
    };
    append(text, byteOf(r) | byteOf(g) << 8 | byteOf(b) << 16 | byteOf(a) << 24);
}

void Characters::append(std::string_view text, std::uint32_t color) {
    if (room_.size() < size_ + text.size()) room_.resize(size_ + text.size());
    Character* out = room_.data() + size_;
    for (std::size_t at = 0; at < text.size() && text[at] != 0; ++out) {
        const auto byte = static_cast<std::uint8_t>(text[at]);
        if (byte < 0x80) [[likely]] {
            *out = {byte, color};
            ++at;
        } else {
            *out = {takeCharacter(text, at), color};
        }
    }
    size_ = out - room_.data();
}

int Characters::codeAt(int index) const { return static_cast<int>(room_.at(index).code); }

int firstCode(std::string_view text) {
    std::size_t at = 0;
    return static_cast<int>(takeCharacter(text, at));
}

}  // namespace corsac::love
