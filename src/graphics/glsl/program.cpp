#include "glsl/program.hpp"

#include "base/fail.hpp"
#include "glsl/code_size.hpp"
#include "glsl/lines.hpp"
#include "glsl/source_size.hpp"
#include "glsl/unit.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/SPIRV/GlslangToSpv.h>

namespace corsac::glsl {

namespace {

std::vector<std::uint32_t> compileStage(const std::string& name, EShLanguage language, std::string_view given) {
    if (given.empty()) return {};
    const auto refuse = [&](std::string_view why) {
        fail("the {} stage of the program '{}' does not compile: {}",
             language == EShLangVertex     ? "vertex"
             : language == EShLangFragment ? "fragment"
                                           : "compute",
             name, why);
    };
    const auto refuseWithLog = [&](std::string_view log) {
        log.remove_prefix(std::min(log.find("ERROR: "), log.size()));
        refuse(log.substr(0, log.find('\n')));
    };
    if (given.size() > maxSourceBytes) refuse("it is over 256 KiB; shorten it");
    const std::string text = plainText(given);
    if (const std::optional<std::string> excess = SourceSize().add(text)) refuse(*excess);

    glslang::TShader shader(language);
    targetVulkan(shader);
    const char *start = text.data(), *label = name.c_str();
    const int length = static_cast<int>(text.size());
    shader.setStringsWithLengthsAndNames(&start, &length, &label, 1);
    if (!shader.parse(GetDefaultResources(), 460, false, rules)) refuseWithLog(shader.getInfoLog());
    glslang::TShader preprocessor(language);
    targetVulkan(preprocessor);
    glslang::TShader::ForbidIncluder includer;
    const Outline outline(preprocess(preprocessor, text, includer).value_or(""), name);
    const FailAt failAt = [&](const Place& place, const std::string& fault) {
        refuse(fmt::format("{}:{}: {}", name, place.line, fault));
    };
    checkCodeSize(outline, failAt);
    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(rules)) refuseWithLog(program.getInfoLog());
    std::vector<std::uint32_t> words;
    glslang::GlslangToSpv(*program.getIntermediate(language), words);
    checkVariableSizes(Module(words), outline, failAt);
    return words;
}

}  // namespace

gfx::Program compileProgram(const gfx::ProgramSource& source) {
    startCompiler();
    const auto& [name, vertex, fragment, compute] = source;
    return gfx::Program({name, compileStage(name, EShLangVertex, vertex), compileStage(name, EShLangFragment, fragment),
                         compileStage(name, EShLangCompute, compute)});
}

}  // namespace corsac::glsl
