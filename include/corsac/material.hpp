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

/// A shader for meshes, with the attributes that it reads from them, render state and features. Copies refer to the
/// same material.
class Material : public Shader {
public:
    using Shader::Shader;

    /// Switches a feature for what is drawn from now on. Each combination is compiled without the code that is off.
    void setFeature(std::string_view name, bool on);
    /// A material with the same code, whose values and features start as this one's and then are its own.
    Material copy() const;
};

}  // namespace corsac
