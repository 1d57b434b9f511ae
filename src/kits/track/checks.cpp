#include "track/checks.hpp"

#include <bit>

namespace corsac::track {

namespace {

constexpr Bits highestBit = 1U << 30;  // Lua's bit operations are signed

std::vector<Strip> halfPipe() {
    using namespace bits;
    return {{16, -pi / 3, outerLeft}, {16, -pi / 6, innerLeft}, {24, 0, bits::floor},
            {24, 0, bits::floor},     {16, pi / 6, innerRight}, {16, pi / 3, outerRight}};
}

}  // namespace

void checkColor(std::string_view call, const Color& color) {
    for (const double channel : {color.r, color.g, color.b, color.a})
        requireWithin(call, "a channel of the colour", channel, 0, 1);
}

void checkStrip(std::string_view call, const Strip& strip) {
    requireWithin(call, "the strip's width", strip.width, 1e-3, maxSize);
    requireWithin(call, "the strip's roll", strip.roll, -pi, pi);
    if (!std::has_single_bit(strip.bit) || strip.bit > stripBits)
        fail("{}: the strip's bit is {}; pass 1, 2, 4 and so on up to 128", call, strip.bit);
    checkColor(call, strip.color);
}

void checkMark(std::string_view call, const Mark& mark, std::span<const Mark> earlier) {
    if (!std::has_single_bit(mark.bit) || mark.bit <= startLine || mark.bit > highestBit)
        fail("{}: the mark's bit is {}; pass 512, 1024 and so on up to 2^30", call, mark.bit);
    requireWithin(call, "the mark's left side", mark.from, -maxSize, maxSize);
    requireWithin(call, "the mark's right side", mark.to, -maxSize, maxSize);
    if (mark.to <= mark.from)
        fail("{}: the mark runs from {:g} to {:g}; pass its left side first", call, mark.from, mark.to);
    checkColor(call, mark.color);
    for (const Mark& other : earlier)
        if (other.bit == mark.bit || (!mark.name.empty() && other.name == mark.name))
            fail("{}: the mark '{:.40}' already has that name or bit; give each mark its own", call, other.name);
}

void checkType(std::string_view call, Bits type, std::span<const Strip> profile) {
    if (type >= 2 * highestBit) fail("{}: the type {} is negative or too large; use bits up to 2^30", call, int(type));
    Bits unknown = type & stripBits;
    for (const Strip& strip : profile) unknown &= ~strip.bit;
    if (unknown)
        fail("{}: the type {} has the bit {}, which no strip has; leave it out, or add the strip to the profile", call,
             type, std::bit_floor(unknown));
}

Options completed(std::string_view call, Options options) {
    requireWithin(call, "blockLength", options.blockLength, 1e-3, maxSize);
    requireWithin(call, "taper", options.taper, 1e-3, maxSize);
    if (options.profile.empty()) options.profile = halfPipe();
    if (options.profile.size() > maxStrips)
        fail("{}: the profile has {} strips; use at most {}", call, options.profile.size(), maxStrips);

    double width = 0;
    for (std::size_t i = 0; i < options.profile.size(); ++i) {
        const Strip& strip = options.profile[i];
        checkStrip(call, strip);
        if (i && std::abs(strip.roll - options.profile[i - 1].roll) > pi / 2 + 1e-9)
            fail("{}: strips {} and {} (counting from 1) meet at more than a right angle; put a strip between them",
                 call, i, i + 1);
        width += strip.width;
    }
    options.width = options.width.value_or(width);
    requireWithin(call, "width", *options.width, 1e-3, maxSize);
    for (Strip& strip : options.profile) strip.width *= *options.width / width;

    for (std::size_t i = 0; i < options.marks.size(); ++i)
        checkMark(call, options.marks[i], std::span(options.marks).first(i));
    return options;
}

}  // namespace corsac::track
