#pragma once

#include "script/lua_generator.hpp"

#include <corsac/terrain.hpp>

namespace corsac::script {

// Lua passes its generator as bytecode, and a height map's pixels as three fields.
inline terrain::Terrain newTerrain(terrain::Options options, std::optional<std::string_view> packed, int width = 0,
                                   int height = 0, std::optional<std::span<const std::uint8_t>> pixels = {}) {
    if (packed) options.generator = luaGenerator(std::string(*packed));
    if (pixels && options.heightMap) options.heightMap->pixels = {width, height, {pixels->begin(), pixels->end()}};
    return terrain::Terrain(options);
}

}  // namespace corsac::script
