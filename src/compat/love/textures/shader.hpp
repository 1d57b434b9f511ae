#pragma once

#include "frame/program.hpp"
#include "love/graphics/resources.hpp"

namespace corsac::love {

// One stage of a game's shader: the dialect and a `main`, which lua/love/graphics/dialect.lua writes, and the game's
// code.
struct StageText {
    std::string dialect, code;
    friend auto operator<=>(const StageText&, const StageText&) = default;
};

// What all shaders of one text share.
struct ShaderCode {
    // An error starts with "vertex", "pixel" or "both" on a line of its own, and goes on as
    // glslang's log does.
    static std::shared_ptr<const ShaderCode> compile(const StageText& vertex, const StageText& pixel);

    // Null unless the uniform is a sampler.
    const gfx::Slot* slotOf(std::string_view name, const draw::Uniform& uniform) const;

    gfx::Program program;
    std::vector<std::pair<std::string, draw::Uniform>> uniforms;  // the offset of a sampler is its binding
    std::vector<std::byte> values;                                // that they start with
    std::string warnings;
    std::array<StageText, 2> texts;  // of the vertex stage, and of the pixel stage
};

struct Shader : ShaderBase {
    Shader(std::shared_ptr<const ShaderCode> compiled, bool hasVertexCode);

    void setTexture(int binding, int element, std::shared_ptr<TextureBase> texture);

    // Compiles it again whenever that file is saved, which holds those of its stages. Uniforms keep what was sent.
    static void follow(const std::shared_ptr<Shader>& shader, const std::string& path, bool hasVertex, bool hasPixel);

    std::shared_ptr<const ShaderCode> code;
    int version = 0;  // grows when its code is replaced, which moves its uniforms

private:
    void takeValues(const Shader& old);
};

}  // namespace corsac::love
