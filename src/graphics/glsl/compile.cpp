#include "glsl/compile.hpp"

#include "base/fail.hpp"
#include "glsl/attributes.hpp"
#include "glsl/hooks.hpp"
#include "glsl/more_colors.hpp"
#include "glsl/names.hpp"
#include "glsl/uniforms.hpp"

#include <algorithm>

namespace corsac::glsl {

namespace {

constexpr std::string_view blockName = "gl_DefaultUniformBlock";

const glslang::TIntermSequence& childrenOf(TIntermNode& node) { return node.getAsAggregate()->getSequence(); }

// Whether the game defines the function that the engine declares as `void name(inout Type)`.
bool defines(const Unit& unit, const std::string& name, const std::string& type) {
    for (TIntermNode* node : childrenOf(unit.tree())) {
        glslang::TIntermAggregate* function = node->getAsAggregate();
        if (!function || function->getOp() != glslang::EOpFunction) continue;
        const std::string_view mangled = function->getName();
        if (!mangled.starts_with(name + "(")) continue;
        if (!mangled.starts_with(name + "(struct-" + type + "-") || mangled.find(';') + 1 != mangled.size())
            unit.failAt(function->getLoc(), fmt::format("{0} has other parameters; write void {0}(inout {1} {2})", name,
                                                        type, name.front()));
        return true;
    }
    refuseNearMisses(unit, name, type);
    return false;
}

// Refuses inputs and outputs other than plain uniforms, as the engine would have nothing to bind to them.
void readGlobals(const Unit& unit, draw::Program& program) {
    for (TIntermNode* node : childrenOf(*childrenOf(unit.tree()).back())) {
        const glslang::TType& type = node->getAsSymbolNode()->getType();
        const std::string_view name = type.getBasicType() == glslang::EbtBlock ? std::string_view(type.getTypeName())
                                                                               : node->getAsSymbolNode()->getName();
        const glslang::TStorageQualifier storage = type.getQualifier().storage;
        const bool plain =
            storage == glslang::EvqGlobal || (storage == glslang::EvqConst && !type.getQualifier().specConstant);
        const bool builtIn = name.starts_with("gl_") && type.getBasicType() != glslang::EbtBlock;
        if (name == blockName)
            readUniforms(unit, type, program);
        else if (plain || builtIn || name.starts_with("corsac_") || std::ranges::count(program.features, name))
            continue;
        else if (program.isMaterial && storage == glslang::EvqVaryingIn)
            readAttribute(unit, *node->getAsSymbolNode(), program);
        else
            unit.failAt(type.isStruct() ? type.getStruct()->front().loc : node->getLoc(),
                        fmt::format("{} cannot be given a value; declare plain uniforms (numbers, vectors, "
                                    "matrices, sampler2D), and pass values from vertex to surface in `data`",
                                    name));
    }
}

// They are written into the GLSL.
void checkFeatures(std::span<const std::string> names) {
    constexpr std::size_t most = 32, longest = 64;
    if (names.size() > most) fail("assets:material: there are {} features; use at most {}", names.size(), most);
    for (const std::string& name : names)
        if (!isName(name) || name.size() > longest || name.starts_with("corsac") || name.starts_with("gl_"))
            fail("assets:material: a feature cannot be called '{}'; use a name that a variable of GLSL could have",
                 name);
}

}  // namespace

draw::Program compile(draw::Source source) {
    checkFeatures(source.features);
    draw::Program program{std::move(source)};
    program.macros = "#define GAME_SHADER\n";
    {
        const Unit survey(program, program.isMaterial ? "format.vert" : "surface.frag");
        program.hasVertex = defines(survey, "vertex", "Vertex");
        program.hasSurface = defines(survey, "surface", "Surface");
        program.hasPost = defines(survey, "post", "Post");
        readGlobals(survey, program);
        readMoreColors(survey, program);
    }
    if (program.hasPost && program.isMaterial)
        fail("assets:material: {}: it defines post, which a material never runs; load that with assets:shader",
             program.path);
    if (program.hasPost) stageOf(program, "game_post.glsl");
    if (program.hasPost && !program.drawsShapes()) return program;
    if (!program.drawsShapes())
        fail("{}: {}: it has nothing for the engine to call; define void vertex(inout Vertex v), void "
             "surface(inout Surface s) or void post(inout Post p)",
             program.call(), program.path);
    if (program.hasVertex) program.macros += "#define GAME_VERTEX\n";
    if (program.hasSurface) program.macros += "#define GAME_SURFACE\n";
    if (!program.isMaterial) stageOf(program, "quad.vert");
    stageOf(program, program.attributes.empty() ? "mesh.vert" : "format.vert");
    stageOf(program, "surface.frag");
    return program;
}

const draw::Spirv& stageOf(const draw::Program& program, std::string_view stage,
                           std::span<const EmbeddedFile> sources) {
    const auto found = program.stages.find(stage);
    if (found != program.stages.end()) return found->second;
    return program.stages.emplace(stage, Unit(program, stage, sources).spirv()).first->second;
}

}  // namespace corsac::glsl
