#pragma once

#include "terrain/chance.hpp"

#include <corsac/terrain.hpp>

namespace corsac::terrain {

// The built-in land, a height map or the game's own function, whichever the options ask for.
Generator generatorOf(const Options& options);
Generator heightMapGenerator(const HeightMap& map, int size);

// Wraps a generator that owns all that it uses, so that a terrain need not wait long for it before abandoning it.
struct IsolatedGenerator {
    Generator generate;
    Sample operator()(int x, int z) const { return generate(x, z); }
};

// Whether it is the game's own C++, which may never return and cannot be interrupted.
inline bool isUnstoppable(const Generator& generator) { return generator && !generator.target<IsolatedGenerator>(); }

// Chooses the material of land that names none: beaches, meadows, uplands and peaks.
class Climate {
public:
    explicit Climate(const Options& options);
    const char* materialAt(int x, int z, double height) const;

private:
    Field drift_;
    std::optional<double> water_;
};

}  // namespace corsac::terrain
