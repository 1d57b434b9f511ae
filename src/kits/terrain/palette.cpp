#include "terrain/palette.hpp"

#include "terrain/checks.hpp"

namespace corsac::terrain {

namespace {

constexpr std::size_t maxMaterials = 255, maxNameBytes = 64;

std::map<std::string, Material> defaultMaterials() {
    const Color cliff{0.7, 0.6, 0.53};
    return {
        {"grass", {{0.38, 0.56, 0.3}, cliff, Color{0.7, 0.69, 0.34}, "earth", 0, 3}},
        {"heath", {{0.5, 0.52, 0.3}, Color{0.55, 0.5, 0.52}, Color{0.62, 0.44, 0.4}, "rock", 0, 1}},
        {"sand", {{0.9, 0.8, 0.58}, Color{0.72, 0.6, 0.48}, Color{0.84, 0.7, 0.5}}},
        {"earth", {{0.52, 0.4, 0.3}, cliff, Color{0.46, 0.42, 0.34}}},
        {"rock", {{0.56, 0.54, 0.56}, Color{0.52, 0.49, 0.54}, Color{0.62, 0.56, 0.52}}},
        {"snow", {{0.82, 0.84, 0.88}, Color{0.52, 0.52, 0.6}, Color{0.74, 0.79, 0.88}, "rock"}},
    };
}

Paint checkedPaint(const std::string& name, const Material& material, const Options& options) {
    if (name.empty() || name.size() > maxNameBytes)
        fail("terrain.new: a material's name has {} bytes; use 1 to {}", name.size(), maxNameBytes);
    const std::string call = fmt::format("terrain.new: material \"{}\"", name);
    requireWithin(call, "glow", material.glow, 0, 1);
    requireWithin(call, "grass", material.grass, 0, 8);
    for (const std::optional<int>& tile : {material.tile, material.sideTile}) {
        if (!tile) continue;
        if (!options.texture) fail("{}: it has a tile and the terrain has no texture; pass one", call);
        requireWithin(call, "a tile", *tile, 0, options.tiles.width * options.tiles.height - 1);
    }
    return {name,
            checkedColor(call, "color", material.color),
            checkedColor(call, "side", material.side.value_or(material.color)),
            checkedColor(call, "patches", material.patches.value_or(material.color)),
            material.glow,
            material.grass,
            material.smooth,
            material.tile.value_or(-1),
            material.sideTile.value_or(material.tile.value_or(-1))};
}

}  // namespace

Palette::Palette(const Options& options) {
    requireWithin("terrain.new", "the columns of tiles", options.tiles.width, 1, 128);
    requireWithin("terrain.new", "the rows of tiles", options.tiles.height, 1, 128);
    std::map<std::string, Material> all = options.materials;
    all.merge(defaultMaterials());
    if (all.size() > maxMaterials)
        fail("terrain.new: there are {} materials with the default ones; use at most {}", all.size(), maxMaterials);
    for (const auto& [name, material] : all) paints_.push_back(checkedPaint(name, material, options));
    for (const auto& [name, material] : all)
        beneath_.push_back(find("terrain.new: beneath", material.beneath.empty() ? name : material.beneath));
}

MaterialId Palette::find(std::string_view call, std::string_view name) const {
    const auto found = std::ranges::lower_bound(paints_, name, {}, &Paint::name);
    if (found != paints_.end() && found->name == name) return found - paints_.begin();
    std::string known;
    for (const Paint& paint : paints_) known += fmt::format("{}\"{}\"", known.empty() ? "" : ", ", paint.name);
    fail("{}: there is no material \"{}\"; use one of {}, or add it to the terrain's materials", call,
         name.substr(0, maxNameBytes), known);
}

}  // namespace corsac::terrain
