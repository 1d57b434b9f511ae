#pragma once

#include "look/mist_field.hpp"

#include <corsac/mist.hpp>

namespace corsac::script {

// Ground that is not level stays a function in Lua.
inline Mist newMist(MistOptions options, std::optional<double> level) {
    if (level) {
        draw::requireUsable("mist.new", "ground", *level);
        options.ground = [level](double, double) { return *level; };
    }
    return Mist(options);
}

}  // namespace corsac::script
