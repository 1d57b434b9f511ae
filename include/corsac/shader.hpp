#pragma once

#include <corsac/texture.hpp>

#include <initializer_list>
#include <optional>
#include <string_view>

namespace corsac {

namespace draw {
struct ShaderState;
}

/// Promises that let the engine draw faster.
struct ShaderOptions {
    /// The furthest that `vertex` moves a vertex. Without it, nothing that such a shader draws is culled.
    std::optional<double> reach;
    /// `surface` neither discards nor changes alpha, so its solids may be regrouped and cast shadows without it.
    bool opaque = false;
    friend bool operator==(const ShaderOptions&, const ShaderOptions&) = default;
};

/// A game's GLSL functions and the values of their uniforms, which start at zero. Copies refer to the same shader.
class Shader {
public:
    Shader() = default;
    explicit Shader(std::shared_ptr<draw::ShaderState> data) : data_(std::move(data)) {}

    /// False for a default-constructed shader and once it is released.
    explicit operator bool() const;
    /// Whether it declares that uniform.
    bool has(std::string_view name) const;

    /// Gives a uniform the value that later shapes are drawn with. Matrices go column by column, and an array takes the
    /// numbers of its first elements.
    void set(std::string_view name, std::span<const double> numbers);
    void set(std::string_view name, std::initializer_list<double> numbers);
    void set(std::string_view name, double number);
    void set(std::string_view name, const Vec2& vector);
    void set(std::string_view name, const Vec3& vector);
    /// For a vec4, or without its alpha a vec3.
    void set(std::string_view name, const Color& color);
    void set(std::string_view name, const Mat4& matrix);
    void set(std::string_view name, const Image& image);

    /// A shader with the same code, whose values start as this one's and then are its own.
    Shader copy() const;

    /// Gives the memory back now. Any later use, through any copy, is an error.
    void release();

    /// For the engine's own use.
    const std::shared_ptr<draw::ShaderState>& data() const { return data_; }

private:
    std::shared_ptr<draw::ShaderState> data_;
};

}  // namespace corsac
