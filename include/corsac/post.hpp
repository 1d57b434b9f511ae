#pragma once

#include <corsac/math.hpp>
#include <corsac/shader.hpp>
#include <corsac/texture.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace corsac {

/// A colour look-up table, from Assets::lut. Copies refer to the same table.
class Lut {
public:
    struct State;

    Lut() = default;
    explicit Lut(std::shared_ptr<State> state) : state_(std::move(state)) {}

    /// False for a default-constructed table and once it is released.
    explicit operator bool() const;
    /// Gives the memory back as soon as no view is graded with it. Passing it to Draw::setPost is then an error.
    void release();

    /// For the engine's own use.
    const std::shared_ptr<State>& data() const { return state_; }

private:
    std::shared_ptr<State> state_;
};

/// How light brighter than white is brought into range. `Soft` leaves colours below 0.8 alone; `None` clips.
/// `Neutral` leaves them alone below 0.85, and keeps their hue above it.
enum class ToneMap : std::uint8_t { None, Soft, Reinhard, Filmic, Neutral };

struct Bloom {
    double intensity = 0.5;
    double threshold = 0.8;  ///< only light above this spreads
    double radius = 0.6;     ///< 0 for a tight glow, to 1 for a wide haze
};

/// Takes ambient light from creases and corners, by what the picture shows around them.
struct AmbientOcclusion {
    double intensity = 1;  ///< the share of the ambient light that is left is raised to this power
    double radius = 1;     ///< how far a surface shades its neighbours, in world units
    double scale = 0.5;    ///< of the scene's pixels along each side, at which it is worked out; 0.25 to 1
};

/// Distances are 0 at the middle of the picture and 1 in its corners.
struct Vignette {
    double intensity = 0.5;  ///< 0 to 1: how much of `color` the corners take
    double radius = 0.4;     ///< 0 to 1: where it starts
    double softness = 0.6;   ///< how much further out it reaches its full intensity
    Color color = {0, 0, 0};
};

/// What happens to a view's scene on the way to its target, in the order of the fields. The defaults change nothing.
struct Post {
    double scale = 1;  ///< of the scene's pixels along each side, up to 2
    /// A fixed size in pixels instead, fitted to the viewport with black bars where the shapes differ. If only one is
    /// given, the other follows the viewport's shape.
    std::optional<int> width, height;
    bool pixelPerfect = false;       ///< enlarge a fixed size by a whole number only
    Filter filter = Filter::Linear;  ///< for enlarging
    std::optional<int> msaa;         ///< samples for each of the scene's pixels; those of its target unless given
    bool antialias = false;          ///< smooths edges in the graded picture, for far less than `msaa` costs
    std::optional<AmbientOcclusion> ambientOcclusion;

    bool hdr = false;       ///< keep light that is brighter than white, in a float buffer
    double distortion = 1;  ///< multiplies how far shock waves, heat haze and lenses bend the picture
    std::optional<Bloom> bloom;
    double exposure = 0;  ///< in stops: each doubles the colour's numbers
    /// Unless it is given, `Neutral` in a physical view, and otherwise `Soft` with `hdr`. Giving one turns `hdr` on.
    std::optional<ToneMap> toneMap;

    double contrast = 1;      ///< about middle grey
    double saturation = 1;    ///< 0 for greys
    Color lift = {0, 0, 0};   ///< what black becomes
    Color gain = {1, 1, 1};   ///< what white becomes
    Color gamma = {1, 1, 1};  ///< above 1 brightens what lies between
    std::optional<Lut> lut;
    double lutIntensity = 1;  ///< 0 to 1

    std::optional<Vignette> vignette;
    std::vector<Color> palette;  ///< at most 256 colours, to which the picture is reduced; none for any colour
    double dither = 1;           ///< 0 takes the palette's nearest colour; 1 mixes two in a 4x4 pattern

    /// One that defines `post`. It gets the values that its uniforms have when the view ends.
    std::optional<Shader> shader;
};

}  // namespace corsac
