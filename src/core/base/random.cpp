// Games keep seeds and states in their saves, so the sequences made here may never change.
// Blackman and Vigna, "Scrambled linear pseudorandom number generators" (xoshiro256**, seeded by SplitMix64).

#include <corsac/random.hpp>

#include "base/fail.hpp"
#include "base/rehearsal.hpp"
#include "base/tape.hpp"

#include <charconv>
#include <cmath>
#include <random>

namespace corsac::math {

std::int64_t freshSeed() {
    constexpr std::int64_t most = (std::int64_t{1} << 53) - 1;
    if (Rehearsal* rehearsal = Rehearsal::current()) return rehearsal->nextSeed() & most;
    const auto draw = [] {
        std::random_device entropy;
        return std::uniform_int_distribution<std::int64_t>(0, most)(entropy);
    };
    return tape::pass("seed", draw, [](std::int64_t kept) { return kept >= 0 && kept <= most; });
}

Random::Random(std::int64_t seed) {
    auto counter = static_cast<std::uint64_t>(seed);
    for (std::uint64_t& word : words_) {
        word = counter += 0x9e3779b97f4a7c15;
        word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
        word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
        word ^= word >> 31;
    }
}

double Random::number(double low, double high) {
    if (!(low <= high) || !std::isfinite(high - low))
        fail("random:number: the range is {} to {}; pass finite numbers, the lower first", low, high);
    const double result = low + (high - low) * number();
    return result < high ? result : low;  // rounding can reach `high`
}

void Random::failOnRange(std::int64_t low, std::int64_t high) {
    fail("random:integer: the range {} to {} is empty; pass the lower number first", low, high);
}

std::size_t Random::index(std::size_t count) {
    if (count == 0) fail("random:pick: the list is empty; pass one with something in it");
    return static_cast<std::size_t>(integer(0, static_cast<std::int64_t>(count) - 1));
}

bool Random::chance(double probability) {
    if (std::isnan(probability)) fail("random:chance: the probability is nan; pass a number from 0 to 1");
    return number() < probability;
}

// Kinderman and Monahan's ratio of uniforms. The logarithm, whose last bit depends on the platform, only decides
// whether a draw is kept, and is no part of the result.
double Random::normal(double mean, double deviation) {
    if (!std::isfinite(mean) || !std::isfinite(deviation) || deviation < 0)
        fail("random:normal: the mean is {} and the deviation {}; pass finite numbers, the deviation 0 or more", mean,
             deviation);
    while (true) {
        const double u = 1 - number();
        const double x = 1.7155277699214135 * (number() - 0.5) / u;  // sqrt(8 / e)
        // Knuth's bounds on either side of the curve, widened past any rounding, settle most draws.
        if (x * x > 1.0370 / u + 1.4001) continue;  // 4 e^-1.35
        if (x * x <= 4.9999 - 5.1362 * u || x * x <= -4 * std::log(u)) return mean + deviation * x;
    }
}

std::string Random::state() const {
    return fmt::format("{:016x}{:016x}{:016x}{:016x}", words_[0], words_[1], words_[2], words_[3]);
}

void Random::setState(std::string_view state) {
    constexpr std::size_t digits = 16;
    decltype(words_) words{};
    bool valid = state.size() == words.size() * digits;
    for (std::size_t i = 0; valid && i < words.size(); ++i) {
        const char* first = state.data() + i * digits;
        valid = std::from_chars(first, first + digits, words[i], 16).ptr == first + digits;
    }
    if (!valid || words == decltype(words_){})
        fail("random:setState: \"{:.70}\" is not a state; pass what random:state returned", state);
    words_ = words;
}

}  // namespace corsac::math
