#include "glsl/compile.hpp"

#include "base/fail.hpp"
#include "glsl/hooks.hpp"
#include "glsl/more_colors.hpp"
#include "glsl/uniforms.hpp"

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
        else if (!plain && !builtIn && !name.starts_with("corsac_"))
            unit.failAt(type.isStruct() ? type.getStruct()->front().loc : node->getLoc(),
                        fmt::format("{} cannot be given a value; declare plain uniforms (numbers, vectors, "
                                    "matrices, sampler2D), and pass values from vertex to surface in `data`",
                                    name));
    }
}

}  // namespace

draw::Program compile(const std::string& path, std::string_view text) {
    draw::Program program{.path = path};
    std::string macros = "#define GAME_SHADER\n";
    bool hasPost = false;
    {
        Unit survey("surface.frag", macros, path, text);
        program.hasVertex = defines(survey, "vertex", "Vertex");
        program.hasSurface = defines(survey, "surface", "Surface");
        hasPost = defines(survey, "post", "Post");
        readGlobals(survey, program);
        macros += moreColorsMacro(survey);
    }
    if (hasPost) program.post = Unit("game_post.glsl", macros, path, text).spirv();
    if (hasPost && !program.hasVertex && !program.hasSurface) return program;
    if (!program.hasVertex && !program.hasSurface)
        fail("assets:shader: {}: it has nothing for the engine to call; define void vertex(inout Vertex v), void "
             "surface(inout Surface s) or void post(inout Post p)",
             path);
    if (program.hasVertex) macros += "#define GAME_VERTEX\n";
    if (program.hasSurface) macros += "#define GAME_SURFACE\n";
    program.quadVertex = Unit("quad.vert", macros, path, text).spirv();
    program.meshVertex = Unit("mesh.vert", macros, path, text).spirv();
    program.fragment = Unit("surface.frag", macros, path, text).spirv();
    return program;
}

}  // namespace corsac::glsl
