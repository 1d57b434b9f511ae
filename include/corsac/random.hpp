#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>

namespace corsac::math {

/// A seed that differs from call to call and from run to run, from 0 to 2^53 - 1.
std::int64_t freshSeed();

/// Random numbers (xoshiro256**). A seed gives the same sequence in Lua and C++, on every platform. A copy carries on
/// from the same point, on its own. Not for secrets.
class Random {
public:
    explicit Random(std::int64_t seed = freshSeed());

    /// From 0 to just under 1.
    double number() { return static_cast<double>(next() >> 11) * 0x1p-53; }
    /// From `low` to just under `high`.
    double number(double low, double high);
    /// From `low` to `high`, both included, each as likely as any other.
    std::int64_t integer(std::int64_t low, std::int64_t high) {
        if (low > high) failOnRange(low, high);
        const std::uint64_t count = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
        std::uint64_t bits = next();
        if (count == 0) return static_cast<std::int64_t>(bits);  // all 2^64 values
        // The lowest 2^64 mod `count` draws are refused, which leaves each remainder equally many.
        while (bits < count && bits < (0 - count) % count) bits = next();
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + bits % count);
    }
    bool chance(double probability);
    double normal(double mean = 0, double deviation = 1);

    template <class List>
    decltype(auto) pick(List& list) {
        return list[index(std::size(list))];
    }

    template <class List>
    void shuffle(List& list) {
        using std::swap;
        for (std::size_t count = std::size(list); count > 1; --count) swap(list[count - 1], list[index(count)]);
    }

    /// 64 hexadecimal digits, from which setState carries on.
    std::string state() const;
    void setState(std::string_view state);

private:
    std::uint64_t next() {
        const std::uint64_t result = std::rotl(words_[1] * 5, 7) * 9;
        const std::uint64_t shifted = words_[1] << 17;
        words_[2] ^= words_[0];
        words_[3] ^= words_[1];
        words_[1] ^= words_[2];
        words_[0] ^= words_[3];
        words_[2] ^= shifted;
        words_[3] = std::rotl(words_[3], 45);
        return result;
    }
    [[noreturn]] static void failOnRange(std::int64_t low, std::int64_t high);
    std::size_t index(std::size_t count);

    std::array<std::uint64_t, 4> words_{};
};

}  // namespace corsac::math
