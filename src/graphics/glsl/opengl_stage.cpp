#include "glsl/opengl_stage.hpp"

#include "glsl/code_size.hpp"
#include "glsl/lines.hpp"
#include "glsl/source_size.hpp"
#include "glsl/unit.hpp"

#include <fmt/core.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <set>

namespace corsac::glsl {

namespace {

constexpr std::string_view renamedPrefix = "corsac_renamed_", preludeEnd = "corsac_preludeEnd";

// Those that are keywords in GLSL 4.60 for Vulkan, and free in 3.30.
bool isNewKeyword(std::string_view word) {
    constexpr std::array<std::string_view, 21> words{
        "atomic_uint", "buffer",        "coherent", "devicecoherent", "dmat2",      "dmat3",     "dmat4",
        "nonprivate",  "patch",         "precise",  "readonly",       "resource",   "restrict",  "sample",
        "sampler",     "samplerShadow", "shared",   "subpassInput",   "subroutine", "writeonly", "subpassInputMS"};
    constexpr std::array<std::string_view, 11> textures{"1D",   "2D",      "3D",      "Cube",      "2DRect",   "Buffer",
                                                        "2DMS", "1DArray", "2DArray", "CubeArray", "2DMSArray"};
    if (std::ranges::count(words, word)) return true;
    if (word.starts_with('i') || word.starts_with('u')) word.remove_prefix(1);
    return word.starts_with("texture") && std::ranges::count(textures, word.substr(7));
}

std::string replacedAll(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

const Outline::Token* endOfPrelude(const Outline& outline) {
    return &*std::find(outline.tokens().begin(), outline.tokens().end(), preludeEnd);
}

// Writes preprocessed text again as GLSL for Vulkan, with each token on its own line still.
class Respelling {
public:
    Respelling(const Outline& outline, const OpenGlStage* vertex) : outline_(outline), start_(endOfPrelude(outline)) {
        const Outline::Variable* const end = outline.variables().data() + outline.variables().size();
        for (const Outline::Variable* first = outline.variables().data(); first != end;) {
            const Outline::Variable* last = first;
            while (last != end && last->type.data() == first->type.data()) ++last;
            if (first->owner.empty()) moveInitialValues({first, last});
            if (first->owner.empty() && vertex) dropMissingVaryings({first, last}, *vertex->outline);
            first = last;
        }
    }

    // A game may define a function that is built in, such as `round`. Vulkan's rules refuse that, so each one at which
    // `log` says so gets another name. Gives whether there was any.
    bool renameRedefinitions(std::string_view log) {
        for (const Outline::Function& function : outline_.functions()) {
            const Outline::Token* name = function.parameters.data() - 1;
            const auto isRefused = [&](const Outline::Token& token) {
                return log.find(fmt::format("0:{}: 'highp' : overloaded", token.place.line)) != std::string_view::npos;
            };
            if (name < start_ || isPreludes(name->text) || std::ranges::none_of(function.parameters, isRefused))
                continue;
            for (const Outline::Token* token = start_; token < &outline_.tokens().back(); ++token)
                if (*token == name->text && token[1] == "(") renamed_.insert(token);
        }
        return !renamed_.empty();
    }

    std::string text() const {
        std::string text;
        const char* done = outline_.text().data();
        for (const Outline::Token& token : outline_.tokens()) {
            const auto found = replacements_.find(&token);
            text.append(done, token.text.data()) += found != replacements_.end() ? found->second : spelt(token);
            done = token.text.data() + token.text.size();
        }
        return text.append(done, outline_.text().data() + outline_.text().size());
    }

private:
    // Whether the prelude declares a function of that name, for the game to define.
    bool isPreludes(std::string_view name) const {
        return std::adjacent_find(outline_.tokens().data(), start_, [&](const auto& type, const auto& next) {
                   return (type == "void" || type == "vec4") && next == name;
               }) != start_;
    }
    std::string spelt(const Outline::Token& token) const {
        const bool isRenamed = (&token > start_ && isNewKeyword(token.text)) || renamed_.contains(&token);
        return std::string(isRenamed ? renamedPrefix : "").append(token.text);
    }
    std::string spelt(Outline::Tokens tokens) const {
        std::string text;
        for (const Outline::Token& token : tokens)
            if (token != "uniform") text += spelt(token) + " ";
        return text;
    }

    // glslang ignores a uniform's initial value, so that goes to a plain global, from which the linker reads it.
    void moveInitialValues(std::span<const Outline::Variable> variables) {
        const Outline::Tokens type = variables[0].type;
        const auto hasValue = [](const Outline::Variable& variable) { return holds(variable.declarator, "="); };
        if (!holds(type, "uniform") || holds(type, "struct") || std::ranges::none_of(variables, hasValue)) return;
        for (const Outline::Token* token = type.data(); token <= &variables.back().declarator.back(); ++token)
            replacements_[token] = "";
        for (const Outline::Variable& variable : variables) {
            std::string& text = replacements_[variable.declarator.data()];
            if (&variable != variables.data()) text = "; ";
            if (!hasValue(variable)) {
                text += "uniform " + spelt(type) + spelt(variable.declarator);
                continue;
            }
            const std::string name = spelt(variable.name), initial = std::string(initialPrefix) + name;
            const Outline::Tokens element(type.begin(), std::find(type.begin(), type.end(), "["));
            const bool isArray = element.size() < type.size() || variable.declarator[1] == "[";
            text += fmt::format("{}{} {}; uniform {}{}{}", spelt(type), initial, spelt(variable.declarator.subspan(1)),
                                spelt(element), name, isArray ? "[" + initial + ".length()]" : "");
        }
    }

    // Such a one becomes a plain global.
    void dropMissingVaryings(std::span<const Outline::Variable> variables, const Outline& vertex) {
        const Outline::Tokens type = variables[0].type;
        const auto isGiven = [&](const Outline::Variable& variable) { return vertex.find("", spelt(variable.name)); };
        if (type.data() < start_ || !holds(type, "in") || std::ranges::all_of(variables, isGiven)) return;
        const Outline::Tokens plain(std::find(type.begin(), type.end(), "in") + 1, type.end());
        const std::string declared = spelt(type), demoted = spelt(plain);
        for (const Outline::Token& token : type) replacements_[&token] = "";
        for (const Outline::Variable& variable : variables) {
            const Outline::Token* name = variable.declarator.data();
            if (&variable != variables.data()) replacements_[name - 1] = ";";
            replacements_[name] = (isGiven(variable) ? declared : demoted) + spelt(*name);
        }
    }

    const Outline& outline_;
    const Outline::Token* start_;
    std::map<const Outline::Token*, std::string> replacements_;
    std::set<const Outline::Token*> renamed_;
};

void configureForOpenGl(glslang::TShader& shader) {
    targetVulkan(shader);
    shader.setEnvInputVulkanRulesRelaxed();
    shader.setAutoMapBindings(true);
    shader.setAutoMapLocations(true);
}

std::string preprocessed(EShLanguage language, std::string_view prelude, std::string_view code) {
    if (code.size() > maxSourceBytes) throw OpenGlFault("ERROR: the code is over 256 KiB; shorten it");
    const std::string own = replacedAll(plainText(code), "__VERSION__", "330");
    if (const std::optional<std::string> excess = SourceSize().add(own)) throw OpenGlFault("ERROR: " + *excess);
    glslang::TShader shader(language);
    configureForOpenGl(shader);
    glslang::TShader::ForbidIncluder includer;
    const std::string whole = fmt::format("#version 460\n{}\nvoid {}();\n#line 1\n{}\n", prelude, preludeEnd, own);
    std::optional<std::string> text = preprocess(shader, whole, includer);
    if (!text) throw OpenGlFault(shader.getInfoLog());
    return std::move(*text);
}

}  // namespace

std::string withGivenNames(std::string_view text) {
    return replacedAll(replacedAll(std::string(text), renamedPrefix, ""), initialPrefix, "");
}

void failInOpenGl(const Place& place, const std::string& text) {
    throw OpenGlFault(
        withGivenNames(place.line > 0 ? fmt::format("ERROR: 0:{}: {}", place.line, text) : "ERROR: " + text));
}

bool OpenGlStage::isInPrelude(std::string_view name) const {
    const Outline::Variable* variable = outline->find("", name);
    return variable && variable->declarator.data() < endOfPrelude(*outline);
}

std::shared_ptr<const OpenGlStage> compileOpenGlStage(std::string_view prelude, std::string_view code,
                                                      const OpenGlStage* vertex) {
    startCompiler();
    const EShLanguage language = vertex ? EShLangFragment : EShLangVertex;
    const auto stage = std::make_shared<OpenGlStage>();
    const Outline given(preprocessed(language, prelude, code), "0");
    Respelling respelling(given, vertex);
    std::string text;
    std::optional<glslang::TShader> parsed;
    const auto parse = [&] {
        text = respelling.text();
        configureForOpenGl(parsed.emplace(language));
        const char* start = text.data();
        const int length = static_cast<int>(text.size());
        parsed->setStringsWithLengths(&start, &length, 1);
        // Without this it stops at the first fault.
        const auto messages = static_cast<EShMessages>(rules | EShMsgCascadingErrors);
        return parsed->parse(GetDefaultResources(), 460, false, messages);
    };
    if (!parse() && !(respelling.renameRedefinitions(parsed->getInfoLog()) && parse()))
        throw OpenGlFault(withGivenNames(parsed->getInfoLog()));
    glslang::TShader& shader = *parsed;
    stage->warnings = withGivenNames(shader.getInfoLog());
    checkCodeSize(stage->outline.emplace(text, "0"), failInOpenGl);

    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(rules)) throw OpenGlFault(withGivenNames(program.getInfoLog()));
    glslang::GlslangToSpv(*program.getIntermediate(language), stage->words);
    checkVariableSizes(Module(stage->words), *stage->outline, failInOpenGl);
    return stage;
}

}  // namespace corsac::glsl
