#pragma once

#include <corsac/math.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

namespace corsac {

namespace look {
class MistField;
}

struct MistOptions {
    /// The height of the ground at x, z, or NaN where there is to be no mist; 0 unless given. Answers are remembered.
    std::function<double(double x, double z)> ground;
    Color color = {1, 1, 1, 0.4};   ///< multiplies the colour that mist takes from the view's fog and light
    double size = 28;               ///< the width of a sprite
    double thickness = 8;           ///< its height, seen from the side
    double lift = 2;                ///< of its centre above the ground
    double spacing = 11;            ///< between sprites
    double cover = 0.7;             ///< 0 to 1: less leaves wider gaps between banks
    double distance = 200;          ///< from the camera, at which it ends; at most 128 times the spacing
    std::optional<double> ceiling;  ///< it thins out as the ground rises to this height, and so keeps to the valleys
    std::optional<Rect> area;       ///< its bounds in x and z; endless unless given
    Vec2 wind = {1, 0.4};           ///< along x and z, in units a second
    std::int64_t seed = 0;
};

/// Large soft sprites that drift over the ground, around whichever camera they are drawn for. Copies refer to one mist.
class Mist {
public:
    explicit Mist(const MistOptions& options = {});

    void update(double dt);
    void setColor(double r, double g, double b, double a = 1);
    void setWind(double x, double z);
    /// Forgets the ground's heights, for when it has changed.
    void refresh();

    /// For the engine's own use.
    look::MistField& data() const { return *data_; }

private:
    std::shared_ptr<look::MistField> data_;
};

}  // namespace corsac
