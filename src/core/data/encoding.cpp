#include <corsac/data.hpp>

#include "base/fail.hpp"

#include <array>

namespace corsac::data {

namespace {

constexpr std::string_view hexDigits = "0123456789abcdef", upperHexDigits = "0123456789ABCDEF",
                           base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
                           urlDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

using DigitValues = std::array<std::uint8_t, 256>;
constexpr std::uint8_t blankDigit = 0x40, wrongDigit = 0x80;

constexpr DigitValues valuesOf(std::string_view digits, std::string_view others) {
    DigitValues values{};
    values.fill(wrongDigit);
    for (const char blank : {' ', '\t', '\r', '\n'}) values[blank] = blankDigit;
    for (std::size_t i = 0; i < digits.size(); ++i)
        values[digits[i]] = values[others[i]] = static_cast<std::uint8_t>(i);
    return values;
}

constexpr DigitValues hexValues = valuesOf(hexDigits, upperHexDigits), base64Values = valuesOf(base64Digits, urlDigits);

// A group is the fewest digits of `Bits` bits that make whole bytes.
template <int Bits>
struct Group {
    static constexpr int digits = Bits == 4 ? 2 : 4, bytes = digits * Bits / 8;
};

template <int Bits>
std::string toDigits(std::string_view bytes, std::string_view digits) {
    using G = Group<Bits>;
    std::string text((bytes.size() + G::bytes - 1) / G::bytes * G::digits, '\0');
    char* out = text.data();
    const auto put = [&](const char* from) {
        std::uint32_t group = 0;
        for (int i = 0; i < G::bytes; ++i) group = group << 8 | static_cast<unsigned char>(from[i]);
#pragma GCC unroll 4
        for (int i = G::digits - 1; i >= 0; --i) *out++ = digits[group >> Bits * i & ((1 << Bits) - 1)];
    };
    const std::size_t whole = bytes.size() - bytes.size() % G::bytes;
    for (std::size_t at = 0; at < whole; at += G::bytes) put(bytes.data() + at);
    if (std::array<char, G::bytes> last{}; bytes.copy(last.data(), last.size(), whole) > 0) put(last.data());
    text.resize((bytes.size() * 8 + Bits - 1) / Bits);
    return text;
}

template <int Bits>
std::string fromDigits(std::string_view text, const DigitValues& values, const char* name) {
    using G = Group<Bits>;
    std::string bytes(text.size() * Bits / 8, '\0');
    char* out = bytes.data();
    std::uint32_t held = 0;
    int heldBits = 0;
    for (std::size_t at = 0; at < text.size();) {
        if (heldBits == 0 && text.size() - at >= G::digits) {
            std::uint32_t group = 0, all = 0;
#pragma GCC unroll 4
            for (int i = 0; i < G::digits; ++i) {
                const std::uint32_t value = values[static_cast<unsigned char>(text[at + i])];
                group = group << Bits | value;
                all |= value;
            }
            if (all < blankDigit) {
#pragma GCC unroll 3
                for (int i = G::bytes - 1; i >= 0; --i) *out++ = static_cast<char>(group >> 8 * i);
                at += G::digits;
                continue;
            }
        }
        const std::uint8_t value = values[static_cast<unsigned char>(text[at++])];
        if (value == wrongDigit)
            fail("data.decode: byte {} of the text is {:?}, which is no digit of {}; check its encoding", at,
                 text[at - 1], name);
        if (value == blankDigit) continue;
        held = held << Bits | value;
        if ((heldBits += Bits) >= 8) *out++ = static_cast<char>(held >> (heldBits -= 8));
    }
    if (heldBits >= Bits) fail("data.decode: the {} ends in the middle of a byte; check that it is whole", name);
    bytes.resize(out - bytes.data());
    return bytes;
}

}  // namespace

std::string encode(std::string_view bytes, Encoding encoding) {
    if (bytes.size() >= maxBytes) fail("data.encode: the bytes are over the limit of 1 GiB; split them");
    if (encoding == Encoding::Hex) return toDigits<4>(bytes, hexDigits);
    std::string text = toDigits<6>(bytes, encoding == Encoding::Base64 ? base64Digits : urlDigits);
    if (encoding == Encoding::Base64) text.resize((text.size() + 3) / 4 * 4, '=');
    return text;
}

std::string decode(std::string_view text, Encoding encoding) {
    if (encoding == Encoding::Hex) return fromDigits<4>(text, hexValues, "hex");
    return fromDigits<6>(text.substr(0, text.find_last_not_of("= \t\r\n") + 1), base64Values, "base64");
}

}  // namespace corsac::data
