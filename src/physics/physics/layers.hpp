#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::physics {

// Has the bit 1 << index of each layer in the set.
using LayerSet = std::uint32_t;
inline constexpr LayerSet allLayers = ~LayerSet{0};

// A world's named layers, and which pairs of them collide. Layer 0 is "default".
class Layers {
public:
    static constexpr int most = 32;

    // If any names are declared, no other is accepted. Otherwise a name makes a layer when it is first used.
    Layers(std::span<const std::string> declared, const char* call);

    int index(std::string_view name, const char* call);
    LayerSet set(std::span<const std::string> names, const char* call);
    const std::string& name(int index) const { return names_[index]; }

    // What a query's filter lets through: `only` those, or all if it is empty, less `ignores`. It makes no layer.
    LayerSet filter(std::span<const std::string> only, std::span<const std::string> ignores, const char* call) const;

    void setCollides(int a, int b, bool collides);
    // The layers that collide with this one.
    LayerSet partners(int index) const { return ~apart_[index]; }
    bool collides(int a, int b) const { return partners(a) >> b & 1; }

private:
    // Gives -1 for a name that could be made.
    int find(std::string_view name, const char* call) const;

    std::vector<std::string> names_{"default"};
    std::array<LayerSet, most> apart_{};
    bool isClosed_ = false;
};

}  // namespace corsac::physics
