#include "fuzz/targets.hpp"

#include "formats/cube.hpp"

void corsac::fuzz::cube(std::string_view bytes) {
    const auto [curves, lattice] = formats::parseCube(bytes, "input");
    require(curves.size + lattice.size >= 2, "there is a table");
    require(std::ssize(curves.entries) == curves.size, "the curves are whole");
    require(std::ssize(lattice.entries) == std::ptrdiff_t{1} * lattice.size * lattice.size * lattice.size,
            "the lattice is whole");
    for (const formats::Cube::Table* table : {&curves, &lattice}) {
        for (int i = 0; i < 3; ++i) {
            const float span = table->high[i] - table->low[i];
            require(span > 0 && std::isfinite(span), "the inputs have a span to divide by");
        }
        for (const formats::Cube::Rgb& entry : table->entries) require(allFinite(entry), "entries are finite");
    }
}
