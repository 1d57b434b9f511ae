#include "base/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace corsac {

namespace {

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j)
            diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter != b[j - 1])}));
    }
    return row.back();
}

std::string lowered(std::string_view text) {
    std::string result(text);
    for (char& letter : result)
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    return result;
}

}  // namespace

double remoteness(std::string_view typedName, std::string_view knownName) {
    const std::string typed = lowered(typedName), known = lowered(knownName);
    const std::size_t distance = editDistance(typed, known);
    if (std::ranges::is_permutation(typed, known) && distance <= 2) return 0.1 * static_cast<double>(distance);
    const double share = static_cast<double>(distance) / static_cast<double>(std::max(typed.size(), known.size()));
    const bool abbreviates = typed.size() >= 3 && distance + typed.size() == known.size();  // "esc", "lshift"
    return abbreviates ? share / 2 : share * 2;
}

}  // namespace corsac
