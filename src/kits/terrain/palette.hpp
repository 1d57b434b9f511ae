#pragma once

#include "terrain/block.hpp"

namespace corsac::terrain {

// A checked Material.
struct Paint {
    std::string name;
    Vec3 color, side, patches;
    double glow, grass;
    bool smooth;
    int tile, sideTile;  // negative for none
};

// A world's materials, by number.
class Palette {
public:
    explicit Palette(const Options& options);

    const Paint& operator[](MaterialId id) const { return paints_[id]; }
    std::size_t size() const { return paints_.size(); }
    std::span<const MaterialId> beneath() const { return beneath_; }
    MaterialId find(std::string_view call, std::string_view name) const;

private:
    std::vector<Paint> paints_;
    std::vector<MaterialId> beneath_;
};

}  // namespace corsac::terrain
