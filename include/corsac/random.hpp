#pragma once

#include <array>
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
    double number();
    /// From `low` to just under `high`.
    double number(double low, double high);
    /// From `low` to `high`, both included, each as likely as any other.
    std::int64_t integer(std::int64_t low, std::int64_t high);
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
    std::uint64_t next();
    std::size_t index(std::size_t count);

    std::array<std::uint64_t, 4> words_{};
};

}  // namespace corsac::math
