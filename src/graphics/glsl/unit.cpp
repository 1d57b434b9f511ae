#include "glsl/unit.hpp"

#include "base/embedded.hpp"
#include "base/fail.hpp"
#include "files/read.hpp"
#include "glsl/attributes.hpp"
#include "glsl/code_size.hpp"
#include "glsl/lines.hpp"
#include "glsl/names.hpp"
#include "glsl/samplers.hpp"
#include "glsl/source_size.hpp"
#include "os/path.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <list>
#include <sstream>
#include <utility>

namespace corsac {
std::span<const EmbeddedFile> shaderSources();
}

namespace corsac::glsl {

namespace {

constexpr std::size_t maxIncludes = 256;

// A game's functions are all compiled into both stages, so the vertex stage must accept what only `surface` calls.
std::string vertexStubs() {
    std::string stubs = "#define discard corsac_nothing()\nvoid corsac_nothing() {}\n";
    for (const char* name : {"dFdx", "dFdy", "fwidth"})
        stubs += fmt::format("#define {0}(x) (x)\n#define {0}Fine(x) (x)\n#define {0}Coarse(x) (x)\n", name);
    return stubs;
}

// A struct can have no precision, and every number has the highest.
constexpr const char* gameMacros =
    "#define sampler2D Sampler2D\n#define sampler2DShadow Sampler2D\n#define sampler2DArrayShadow sampler2DArray\n"
    "#define samplerCubeShadow samplerCube\n#define precision\n#define lowp\n#define mediump\n#define highp\n";

// For what people bring from other engines' shaders.
std::string_view remedyFor(std::string_view fault) {
    constexpr std::string_view entry = "; define void vertex(inout Vertex v), void surface(inout Surface s) or void "
                                       "post(inout Post p)",
                               data = "; pass values from vertex to surface in `data`, and give the colour in s.color";
    constexpr std::array<std::pair<std::string_view, std::string_view>, 13> remedies{{
        {"memory exhausted", "; nest blocks less deeply"},
        {"'#version'", "; leave the line out"},
        {"'main'", entry},
        {"overloaded functions must have the same", entry},
        {"'gl_FragCoord'", "; use s.pixel"},
        {"'gl_FrontFacing'", "; use dot(s.normal, s.eye - s.position) > 0.0"},
        {"'gl_", "; use the fields of Vertex and Surface"},
        {"'attribute'", "; load the file with assets:material"},
        {"'varying'", data},
        {"requires location for user input/output", data},
        {"'sampler/image' : cannot construct", "; read a sampler2D with texture()"},
        {"'binding'", "; declare plain uniforms, with no layout"},
        {"unexpected token", "; save the file as UTF-8, and keep to ASCII outside comments"},
    }};
    for (const auto& [sign, remedy] : remedies)
        if (fault.find(sign) != std::string_view::npos) return remedy;
    return "";
}

std::string_view engineSource(std::string_view name, std::span<const EmbeddedFile> more) {
    for (const auto files : {more, shaderSources()})
        for (const EmbeddedFile& file : files)
            if (file.name.substr(file.name.rfind('/') + 1) == name) return file.bytes;
    fail("the engine has no shader called {}", name);
}

struct Includer : glslang::TShader::Includer {
    void releaseInclude(IncludeResult*) override {}

    // With no name, `text` is the reason that it failed.
    IncludeResult* result(const std::string& name, std::string text) {
        const std::string& kept = texts.emplace_back(std::move(text));
        return &results.emplace_back(name, kept.data(), kept.size(), nullptr);
    }

    std::list<std::string> texts;
    std::list<IncludeResult> results;
};

struct EngineIncluder : Includer {
    explicit EngineIncluder(std::span<const EmbeddedFile> sources) : sources(sources) {}

    IncludeResult* includeLocal(const char* name, const char*, std::size_t) override {
        return result(name, std::string(engineSource(name, sources)));
    }

    std::span<const EmbeddedFile> sources;
};

struct GameIncluder : Includer {
    GameIncluder(std::vector<std::string>& paths, const draw::Source& game)
        : paths(paths), kept(game.includes), bytes(game.text.size()) {}

    // glslang tries this after includeLocal, and reports its answer.
    IncludeResult* includeSystem(const char* name, const char* from, std::size_t) override {
        std::size_t index = 0;
        std::from_chars(from, from + std::strlen(from), index);
        const std::filesystem::path folder =
            std::filesystem::path(paths[index < paths.size() ? index : 0]).parent_path();
        std::string relative = name;
        std::ranges::replace(relative, '\\', '/');
        const std::string path = os::text((folder / os::pathOf(relative)).lexically_normal());
        if (std::ranges::count(once, path)) return result("0", "\n");
        if (paths.size() > maxIncludes) return result("", "too many includes; guard each file with #ifndef");
        const std::optional<std::string> text = kept.contains(path) ? kept[path] : files::read(path);
        if (!text) return result("", files::whyUnreadable(path));
        if ((bytes += text->size()) > maxSourceBytes) return result("", "the shader is over 256 KiB; include less");
        kept.emplace(path, *text);
        paths.push_back(path);
        IncludeResult* const found = result(std::to_string(paths.size() - 1), plainText(*text));
        if (hasPragmaOnce(texts.back())) once.push_back(path);
        const std::optional<std::string> excess = size.add(texts.back());
        return excess ? result("", *excess) : found;
    }

    std::vector<std::string>& paths;
    std::map<std::string, std::string>& kept;
    std::size_t bytes;
    SourceSize size;
    std::vector<std::string> once;  // the files with #pragma once, which glslang ignores
};

EShLanguage languageOf(std::string_view stage) {
    startCompiler();
    return stage.ends_with(".vert") ? EShLangVertex : EShLangFragment;
}

void configure(glslang::TShader& shader) {
    targetVulkan(shader);
    // Gathers plain uniforms into one block.
    shader.setEnvInputVulkanRulesRelaxed();
    shader.setGlobalUniformSet(2);
    shader.setGlobalUniformBinding(0);
    // It lets samplers be declared with no binding.
    shader.setAutoMapBindings(true);
}

std::string materialText(const draw::Source& game, bool isVertex) {
    std::string text = isVertex ? "#define attribute in\n" : "#define attribute\n";
    for (std::size_t bit = 0; bit < game.features.size(); ++bit)
        text += fmt::format("const bool {} = (corsac_features & {}U) != 0U;\n", game.features[bit], 1U << bit);
    return text;
}

std::string engineText(const draw::Program& game, std::string_view stage, std::span<const EmbeddedFile> sources) {
    glslang::TShader shader(languageOf(stage));
    configure(shader);
    shader.setPreamble(game.macros.c_str());
    EngineIncluder includer(sources);
    std::optional<std::string> expanded = preprocess(shader, engineSource(stage, sources), includer);
    if (!expanded) fail("the engine's {} does not compile: {}", stage, shader.getInfoLog());
    std::string& text = *expanded;
    // Left in, they would misnumber the game's lines.
    for (std::size_t at = 0; (at = text.find("#line", at)) != std::string::npos;)
        text.erase(at, text.find('\n', at) - at);
    const bool isVertex = shader.getStage() == EShLangVertex;
    return hideNames(text) + "\n" + (isVertex ? vertexStubs() : "") + gameMacros +
           (game.isMaterial ? materialText(game, isVertex) : "");
}

// The features are declared on the last lines of the engine's text, so a fault there is in a name, such as `flat`.
void blameFeature(const draw::Source& game, std::string_view engine, std::string_view log) {
    constexpr std::string_view start = "ERROR: engine:";
    log.remove_prefix(std::min(log.find("ERROR: "), log.size()));
    if (!log.starts_with(start)) return;
    std::size_t line = 0;
    std::from_chars(log.data() + start.size(), log.data() + log.size(), line);
    const std::size_t fromEnd = std::ranges::count(engine, '\n') - line;
    if (fromEnd < game.features.size())
        fail("{}: a feature cannot be called '{}', which has a meaning in GLSL; choose another name", game.call(),
             game.features[game.features.size() - 1 - fromEnd]);
}

// What every Vulkan device has.
bool isPortable(std::uint32_t capability) {
    return capability == spv::CapabilityShader || capability == spv::CapabilityImageQuery ||
           capability == spv::CapabilityDerivativeControl;
}

}  // namespace

void startCompiler() { [[maybe_unused]] static const bool started = glslang::InitializeProcess(); }

void targetVulkan(glslang::TShader& shader) {
    shader.setEnvInput(glslang::EShSourceGlsl, shader.getStage(), glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_2);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_5);
}

std::optional<std::string> preprocess(glslang::TShader& shader, std::string_view text,
                                      glslang::TShader::Includer& includer) {
    const char* start = text.data();
    const int length = static_cast<int>(text.size());
    shader.setStringsWithLengths(&start, &length, 1);
    std::string expanded;
    if (!shader.preprocess(GetDefaultResources(), 460, ENoProfile, false, false, rules, &expanded, includer)) return {};
    return expanded;
}

Unit::Unit(const draw::Program& game, std::string_view stage, std::span<const EmbeddedFile> sources)
    : game_(game), paths_{game.path}, shader_(languageOf(stage)) {
    if (game.text.size() > maxSourceBytes) fail("{}: '{}' is over 256 KiB; pass a GLSL file", game.call(), game.path);
    const std::string own = plainText(game.text), engine = engineText(game, stage, sources);
    const std::array<const char*, 2> texts{engine.data(), own.data()}, names{"engine", "0"};
    const std::array lengths{static_cast<int>(engine.size()), static_cast<int>(own.size())};
    shader_.setStringsWithLengthsAndNames(texts.data(), lengths.data(), names.data(), 2);
    configure(shader_);
    // It lets attributes be declared with no location.
    shader_.setAutoMapLocations(game.isMaterial && shader_.getStage() == EShLangVertex);
    GameIncluder includer(paths_, game);
    if (hasPragmaOnce(own)) includer.once.push_back(game.path);
    if (const std::optional<std::string> excess = includer.size.add(own))
        fail("{}: {}: {}", game.call(), game.path, *excess);
    std::optional<std::string> expanded = expand(engine, own);
    const bool parsed = shader_.parse(GetDefaultResources(), 460, false, rules, includer);
    const std::string_view log = shader_.getInfoLog();
    if (!parsed) blameFeature(game, engine, log);
    if (!parsed || !expanded || log.find("Ignoring initializer") != std::string_view::npos) failWithLog(log);
    outline_.emplace(std::move(*expanded), "engine");
    checkCodeSize(outline(), [this](const Place& place, const std::string& fault) { failAt(place, fault); });
}

std::optional<std::string> Unit::expand(const std::string& engine, const std::string& own) {
    glslang::TShader shader(shader_.getStage());
    configure(shader);
    // It meets the same files in the same order as the parser will.
    std::vector<std::string> paths{game_.path};
    GameIncluder includer(paths, game_);
    if (hasPragmaOnce(own)) includer.once.push_back(game_.path);
    includer.size.add(own);
    std::optional<std::string> text = preprocess(shader, engine + "#line 1 \"0\"\n" + own, includer);
    if (!text) return std::nullopt;
    checkDepth(Outline::tokensOf(*text, "engine"), [&](const Place& place, const std::string& fault) {
        paths_ = paths;
        failAt(place, fault);
    });
    return text;
}

void Unit::failAt(const Place& place, const std::string& text) const {
    if (place.file.empty() || place.file == "engine") failWithLog("ERROR: " + text);
    failWithLog(fmt::format("ERROR: {}:{}: {}", place.file, place.line, text));
}

// Reports the first fault of a log, whose lines read "ERROR: file:line: text".
void Unit::failWithLog(std::string_view log) const {
    std::istringstream lines{std::string(log)};
    for (std::string line; std::getline(lines, line);) {
        const bool initialises = line.find("Ignoring initializer") != std::string::npos;
        if (!line.starts_with("ERROR: ") && !initialises) continue;
        line.erase(0, line.find(' ') + 1);
        line.erase(line.find_last_not_of(' ') + 1);
        if (std::string name; line.ends_with(":") && lines >> name) line += " " + name.substr(0, name.find('('));
        if (initialises)
            line = line.substr(0, line.find(' ')) + " a uniform cannot have an initial value; give it with shader:set";
        // glslang quotes one byte of a stray character.
        if (line.ends_with("unexpected token"))
            std::ranges::replace_if(
                line, [](char c) { return c & 0x80; }, '?');
        line += remedyFor(line);
        std::size_t file = 0;
        const char* rest = std::from_chars(line.data(), line.data() + line.size(), file).ptr;
        if (rest != line.data() && file < paths_.size()) fail("{}: {}{}", game_.call(), paths_[file], rest);
        fail("{}: {}: {}", game_.call(), paths_[0], line);
    }
    fail("{}: {}: {}", game_.call(), paths_[0], log);
}

draw::Spirv Unit::link() {
    program_.addShader(&shader_);
    if (!program_.link(rules)) failWithLog(program_.getInfoLog());
    draw::Spirv words;
    glslang::GlslangToSpv(*program_.getIntermediate(shader_.getStage()), words);
    checkVariableSizes(Module(words), outline(),
                       [this](const Place& place, const std::string& fault) { failAt(place, fault); });
    return words;
}

draw::Spirv Unit::spirv() {
    draw::Spirv words = link();
    bindSamplers(words, game_);
    if (!game_.attributes.empty()) words = bindAttributes(*this, words, game_);
    constexpr std::size_t headerWords = 5;
    for (std::size_t at = headerWords; (words[at] & spv::OpCodeMask) == spv::OpCapability; at += 2)
        if (!isPortable(words[at + 1]))
            fail("{}: {}: it needs a feature that some devices lack (SPIR-V capability {}); use 32-bit "
                 "numbers and no extension",
                 game_.call(), paths_[0], words[at + 1]);
    return words;
}

}  // namespace corsac::glsl
