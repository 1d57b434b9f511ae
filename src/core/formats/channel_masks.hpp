#pragma once

#include <array>
#include <cstdint>

namespace corsac::formats {

// Takes the channels out of a pixel's bits.
class ChannelMasks {
public:
    using Masks = std::array<std::uint32_t, 4>;
    static constexpr Masks fiveBits{0x7c00, 0x3e0, 0x1f, 0}, eightBits{0xff0000, 0xff00, 0xff, 0xff000000};

    explicit ChannelMasks(const Masks& masks) : masks_(masks) {
        for (int i = 0; i < 4; ++i)
            scales_[i] = masks[i] == 0 ? 0 : ((std::uint64_t{255} << 48) + masks[i] / 2) / masks[i];
    }

    std::array<std::uint8_t, 4> operator()(std::uint32_t bits) const {
        const auto channel = [&](int i) {
            return static_cast<std::uint8_t>(((bits & masks_[i]) * scales_[i] + (std::uint64_t{1} << 47)) >> 48);
        };
        return {channel(0), channel(1), channel(2), masks_[3] == 0 ? std::uint8_t{255} : channel(3)};
    }

private:
    Masks masks_;
    std::array<std::uint64_t, 4> scales_{};
};

}  // namespace corsac::formats
