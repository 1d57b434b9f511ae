#include "formats/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

namespace corsac::formats {

void nameUniquely(std::span<const Named> items, std::string_view kind) {
    std::set<std::string_view> taken;
    std::vector<Named> waiting;
    for (const Named& item : items) {
        // A C string would end there.
        std::ranges::replace(*item.name, '\0', '_');
        if (item.name->empty() || !taken.insert(*item.name).second) waiting.push_back(item);
    }
    for (const auto& [name, index] : waiting) {
        if (name->empty()) *name = fmt::format("{}{}", kind, index + 1);
        while (taken.contains(*name)) *name += fmt::format(".{}", index + 1);
        taken.insert(*name);
    }
}

}  // namespace corsac::formats
