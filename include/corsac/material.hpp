#pragma once

#include <corsac/draw.hpp>
#include <corsac/shader.hpp>

#include <map>

namespace corsac {

struct MaterialOptions {
    /// The faces that are left out, in the place of those of Draw::setCull. Both sides cast shadows.
    std::optional<Cull> cull;
    bool depthTest = true;   ///< what is in front hides it
    bool depthWrite = true;  ///< it hides what is drawn behind it later
    bool castsShadows = true;
    /// Up to 32 switches, and whether each starts on. The GLSL reads each as a constant `bool` of that name.
    std::map<std::string, bool> features;
    std::optional<double> reach;  ///< as in ShaderOptions
    bool opaque = false;          ///< likewise
    friend bool operator==(const MaterialOptions&, const MaterialOptions&) = default;
};

/// What a material does with alpha. `Auto` treats it as a plain shape does.
enum class AlphaMode : std::uint8_t { Auto, Opaque, Cutout, Blend };

/// What a surface is made of, as glTF describes it. Colours are as they are displayed, and each map multiplies its
/// value. Only a physical view shows `metallic`, `roughness`, and the normal and occlusion maps.
struct MaterialValues {
    Color color;                      ///< multiplies the current colour
    std::optional<double> metallic;   ///< 0 to 1; unless it is given, 0, or 1 with a map
    std::optional<double> roughness;  ///< 0 for a mirror, to 1; unless it is given, 0.6, or 1 with a map
    std::optional<Color> emission;  ///< of the light that it gives off; unless it is given, black, or white with a map
    double emissionStrength = 1;

    std::optional<Texture> colorMap;              ///< in the place of the selected texture
    std::optional<Texture> normalMap;             ///< red points to the picture's right, and green to its top
    std::optional<Texture> metallicRoughnessMap;  ///< roughness in green, and metal in blue
    std::optional<Texture> occlusionMap;          ///< in red, how much of the surroundings' light arrives
    std::optional<Texture> emissionMap;
    double normalScale = 1;        ///< multiplies the slopes of the normal map
    double occlusionStrength = 1;  ///< 0 to 1
    Vec2 uvScale = {1, 1};         ///< how often the maps repeat
    Vec2 uvOffset;                 ///< added after that

    AlphaMode alpha = AlphaMode::Auto;
    double cutoff = 0.5;       ///< with `Cutout`, alpha below this is a hole
    bool unlit = false;        ///< it shows its colour whatever the light
    bool doubleSided = false;  ///< the back of a face is lit with its normal reversed
};

/// How meshes are drawn: the values of their surface, and for one from a file, GLSL with the attributes that it reads,
/// render state and features. `set` changes a uniform, or else the value of that name. Copies refer to the same
/// material.
class Material : public Shader {
public:
    using Shader::Shader;
    Material() = default;
    explicit Material(const MaterialValues& values);

    /// Its name in its model, or the path of its GLSL.
    std::string_view name() const;
    /// The first three optional ones are always given.
    MaterialValues values() const;
    /// Replaces all of them, for what is drawn from now on.
    void setValues(const MaterialValues& values);

    /// Switches a feature for what is drawn from now on. Each combination is compiled without the code that is off.
    void setFeature(std::string_view name, bool on);
    /// A material with the same code, whose values and features start as this one's and then are its own.
    Material copy() const;
};

}  // namespace corsac
