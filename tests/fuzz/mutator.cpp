// How libFuzzer changes an input.

#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace {

constexpr std::string_view edgeNumbers[] = {"0",     "1",          "2",           "3",          "4",
                                            "5",     "6",          "-1",          "255",        "256",
                                            "5120",  "5121",       "5122",        "5123",       "5125",
                                            "5126",  "65535",      "65536",       "0.5",        "1e-3",
                                            "1e6",   "1e14",       "3e38",        "-3e38",      "1e-45",
                                            "1e308", "2147483647", "-2147483648", "4294967295", "18446744073709551615"};

// The runs of those characters, up to any zero byte.
std::vector<std::string_view> runsOf(std::string_view characters, std::string_view text) {
    text = text.substr(0, text.find('\0'));
    std::vector<std::string_view> runs;
    for (std::size_t at = 0; (at = text.find_first_of(characters, at)) != std::string_view::npos;)
        at += runs.emplace_back(text.substr(at, text.find_first_not_of(characters, at) - at)).size();
    return runs;
}

}  // namespace

// Changes to single bytes rarely leave text readable, so half of the changes replace one number or one word.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    std::mt19937 random(seed);
    if (random() % 2) return LLVMFuzzerMutate(data, size, room);
    const bool number = random() % 4;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    const std::vector<std::string_view> runs =
        runsOf(number ? "-.0123456789" : "ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz", text);
    if (runs.size() < 8) return LLVMFuzzerMutate(data, size, room);

    const auto pick = [&](const auto& list) { return list[random() % std::size(list)]; };
    const std::string_view old = pick(runs), fresh = number && random() % 3 ? pick(edgeNumbers) : pick(runs);
    const std::string changed = std::string(text).replace(old.data() - text.data(), old.size(), fresh);
    return changed.copy(reinterpret_cast<char*>(data), room);
}
