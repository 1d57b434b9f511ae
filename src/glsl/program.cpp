#include "glsl/program.hpp"

#include "base/fail.hpp"
#include "glsl/unit.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/SPIRV/GlslangToSpv.h>

namespace corsac::glsl {

namespace {

std::vector<std::uint32_t> compileStage(const std::string& name, EShLanguage language, std::string_view text) {
    if (text.empty()) return {};
    glslang::TShader shader(language);
    targetVulkan(shader);
    const char *start = text.data(), *label = name.c_str();
    const int length = static_cast<int>(text.size());
    shader.setStringsWithLengthsAndNames(&start, &length, &label, 1);
    glslang::TProgram program;
    program.addShader(&shader);
    if (!shader.parse(GetDefaultResources(), 460, false, rules) || !program.link(rules)) {
        const std::string log = std::string(shader.getInfoLog()) + program.getInfoLog();
        const std::size_t first = std::min(log.find("ERROR: "), log.size());
        fail("the {} stage of the program '{}' does not compile: {}",
             language == EShLangVertex     ? "vertex"
             : language == EShLangFragment ? "fragment"
                                           : "compute",
             name, log.substr(first, log.find('\n', first) - first));
    }
    std::vector<std::uint32_t> words;
    glslang::GlslangToSpv(*program.getIntermediate(language), words);
    return words;
}

}  // namespace

gfx::Program compileProgram(const ProgramSource& source) {
    startCompiler();
    const auto& [name, vertex, fragment, compute] = source;
    return gfx::Program({name, compileStage(name, EShLangVertex, vertex), compileStage(name, EShLangFragment, fragment),
                         compileStage(name, EShLangCompute, compute)});
}

}  // namespace corsac::glsl
