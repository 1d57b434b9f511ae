#pragma once

#include "base/embedded.hpp"
#include "frame/program.hpp"
#include "glsl/module.hpp"
#include "glsl/outline.hpp"

#include <glslang/Public/ShaderLang.h>

#include <optional>

namespace corsac::glsl {

inline constexpr auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
inline constexpr std::size_t maxSourceBytes = 256 << 10;

// Call it before making a glslang::TShader.
void startCompiler();
void targetVulkan(glslang::TShader& shader);

// The text with its directives carried out and its macros written out, or nothing if the shader's log has a fault.
std::optional<std::string> preprocess(glslang::TShader& shader, std::string_view text,
                                      glslang::TShader::Includer& includer);

// One of the engine's stages followed by a game's text, parsed. Errors name the game's file and line.
class Unit {
public:
    // `stage` is a file of shaders/ or of `sources`. The game's program must outlast it.
    Unit(const draw::Program& game, std::string_view stage, std::span<const EmbeddedFile> sources = {});

    const Outline& outline() const { return *outline_; }
    [[noreturn]] void failAt(const Place& place, const std::string& text) const;

    // Call one of these, once. The first gives code to read, and the second gives code that a device can run.
    draw::Spirv link();
    draw::Spirv spirv();

private:
    // Nothing if its directives have a fault, which parsing then reports.
    std::optional<std::string> expand(const std::string& engine, const std::string& own);
    [[noreturn]] void failWithLog(std::string_view log) const;

    const draw::Program& game_;
    // The game's files. glslang knows each by its place here, so that no path has to be spelt in GLSL.
    std::vector<std::string> paths_;
    std::optional<Outline> outline_;
    glslang::TShader shader_;
    glslang::TProgram program_;
};

}  // namespace corsac::glsl
