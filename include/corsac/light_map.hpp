#pragma once

#include <corsac/math.hpp>
#include <corsac/pixels.hpp>
#include <corsac/ramp.hpp>
#include <corsac/texture.hpp>

#include <cstdint>
#include <memory>

namespace corsac {

namespace draw {
struct CubeMap;
}

struct LightMapOptions {
    Filter filter = Filter::Nearest;  ///< Nearest gives all the normals in a cell one colour
    double noise = 0;                 ///< each channel of each cell is scaled by up to this share, up or down
    std::int64_t seed = 0;
};

/// A normal's colour is the sum of the two ramps.
struct LightRamps {
    Ramp<Color> sun;  ///< from facing away from the sun (0), through side-on (0.5), to facing it (1)
    Ramp<Color> up;   ///< from facing down to facing up
    int size = 11;    ///< cells along the side of a face, 1 to 256
};

/// A cube map that gives each normal a colour of light. Its +Z face turns to the sun. It works in any Draw, and never
/// changes.
class LightMap {
public:
    explicit LightMap(const LightRamps& ramps, const LightMapOptions& options = {});
    /// Six square faces in a row or a column (+X, -X, +Y, -Y, +Z, -Z), or a cross that is 4 faces wide and 3 high.
    explicit LightMap(const Pixels& faces, const LightMapOptions& options = {});

    int size() const;
    /// The colour of the cell that lies in that direction of the map's own axes.
    Color at(double x, double y, double z) const;

    /// For the engine's own use.
    explicit LightMap(std::shared_ptr<const draw::CubeMap> data) : data_(std::move(data)) {}
    const std::shared_ptr<const draw::CubeMap>& data() const { return data_; }

private:
    std::shared_ptr<const draw::CubeMap> data_;
};

}  // namespace corsac
