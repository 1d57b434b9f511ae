#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::formats {

// The colour look-up tables of a .cube file, as Adobe and Resolve write them. Colours pass through `curves`, and then
// through `lattice`. One of the two may have no size.
struct Cube {
    using Rgb = std::array<float, 3>;

    struct Table {
        int size = 0;                           // entries along an axis
        Rgb low = {0, 0, 0}, high = {1, 1, 1};  // the inputs of the first and the last
        std::vector<Rgb> entries;               // in a lattice, red changes fastest and blue slowest
    };

    Table curves, lattice;
};

// Errors start with `name` and the line.
Cube parseCube(std::string_view text, const std::string& name);

}  // namespace corsac::formats
