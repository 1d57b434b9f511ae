#include "glsl/hooks.hpp"

#include "base/spelling.hpp"

#include <fmt/core.h>

#include <set>

namespace corsac::glsl {

namespace {

void refuseNearMisses(const Unit& unit, std::string_view name, std::string_view type) {
    std::set<std::string_view> called;
    for (const Outline::Function& function : unit.outline().functions())
        for (std::size_t at = 1; at < function.body.size(); ++at)
            if (function.body[at] == "(") called.insert(function.body[at - 1].text);
    for (const Outline::Function& function : unit.outline().functions()) {
        const std::string_view own = function.name.text;
        // An included file may have helpers that go unused, so the likeness must be close.
        if (function.takesOnly(type) && !called.contains(own) && own.size() <= 2 * name.size() &&
            remoteness(own, name) <= 0.5)
            unit.failAt(function.name.place, fmt::format("nothing calls {}; did you mean \"{}\"?", own, name));
    }
}

}  // namespace

bool definesHook(const Unit& unit, std::string_view name, std::string_view type) {
    for (const Outline::Function& function : unit.outline().functions()) {
        if (function.name != name) continue;
        if (!function.takesOnly(type))
            unit.failAt(function.name.place, fmt::format("{0} has other parameters; write void {0}(inout {1} {2})",
                                                         name, type, name.front()));
        return true;
    }
    refuseNearMisses(unit, name, type);
    return false;
}

}  // namespace corsac::glsl
