#pragma once

#include "base/embedded.hpp"
#include "frame/program.hpp"

#include <glslang/Include/intermediate.h>
#include <glslang/Public/ShaderLang.h>

namespace corsac::glsl {

inline constexpr auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
inline constexpr std::size_t maxSourceBytes = 256 << 10;

// Call it before making a glslang::TShader.
void startCompiler();
void targetVulkan(glslang::TShader& shader);

// One of the engine's stages followed by a game's text, parsed. Errors name the game's file and line.
class Unit {
public:
    // `stage` is a file of shaders/ or of `sources`. The game's program must outlast it.
    Unit(const draw::Program& game, std::string_view stage, std::span<const EmbeddedFile> sources = {});

    TIntermNode& tree() const;
    [[noreturn]] void failAt(const glslang::TSourceLoc& place, const std::string& text) const;

    // Call it once.
    draw::Spirv spirv();

private:
    [[noreturn]] void failWithLog(std::string_view log) const;

    const draw::Program& game_;
    // The game's files. glslang knows each by its place here, so that no path has to be spelt in GLSL.
    std::vector<std::string> paths_;
    glslang::TShader shader_;
    glslang::TProgram program_;
};

}  // namespace corsac::glsl
