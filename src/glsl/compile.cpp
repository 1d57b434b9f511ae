#include "glsl/compile.hpp"

#include "base/fail.hpp"
#include "draw/limits.hpp"
#include "glsl/unit.hpp"

#include <optional>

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
            unit.failAt(*function, fmt::format("{0} has other parameters; write void {0}(inout {1} {2})", name, type,
                                               name.front()));
        return true;
    }
    return false;
}

// The engine would have nothing to bind to any other input or output.
void requirePlainGlobals(const Unit& unit) {
    for (TIntermNode* node : childrenOf(*childrenOf(unit.tree()).back())) {
        const glslang::TType& type = node->getAsSymbolNode()->getType();
        const std::string_view name = type.getBasicType() == glslang::EbtBlock ? std::string_view(type.getTypeName())
                                                                               : node->getAsSymbolNode()->getName();
        const glslang::TStorageQualifier storage = type.getQualifier().storage;
        const bool plain =
            storage == glslang::EvqGlobal || (storage == glslang::EvqConst && !type.getQualifier().specConstant);
        if (!plain && !name.starts_with("corsac_") && !name.starts_with("gl_"))
            unit.failAt(*node, fmt::format("{} cannot be given a value; declare plain uniforms (numbers, vectors, "
                                           "matrices, sampler2D), and pass values from vertex to surface in `data`",
                                           name));
    }
}

std::optional<draw::Uniform::Scalar> scalarOf(glslang::TBasicType type, int glType) {
    using Scalar = draw::Uniform::Scalar;
    constexpr int glBool = 0x8B56, glBoolVec4 = 0x8B59;
    if (glType >= glBool && glType <= glBoolVec4) return Scalar::Bool;
    if (type == glslang::EbtFloat) return Scalar::Float;
    if (type == glslang::EbtInt) return Scalar::Int;
    return type == glslang::EbtUint ? std::optional(Scalar::Uint) : std::nullopt;
}

void readUniforms(glslang::TProgram& linked, draw::Program& program) {
    // The last two list even those that the stage does not read.
    linked.buildReflection(EShReflectionSeparateBuffers | EShReflectionAllBlockVariables |
                           EShReflectionSharedStd140UBO);
    std::size_t textures = 0;
    for (int i = 0; i < linked.getNumUniformVariables(); ++i) {
        const glslang::TObjectReflection& found = linked.getUniform(i);
        if (found.index < 0 || linked.getUniformBlock(found.index).name != blockName) continue;
        program.blockBytes = linked.getUniformBlock(found.index).size;
        if (program.blockBytes > draw::maxShaderBlockBytes)
            fail("assets:shader: {}: its uniforms take {} bytes, over the limit of {}; keep large tables in a texture",
                 program.path, program.blockBytes, draw::maxShaderBlockBytes);

        const glslang::TType& type = *found.getType();
        const auto offset = static_cast<draw::uint>(found.offset);
        if (const std::size_t member = found.name.find(".corsacSampler"); member != std::string::npos) {
            if (!found.name.ends_with("Uv")) continue;
            program.uniforms[found.name.substr(0, member)] = {.scalar = draw::Uniform::Scalar::Texture,
                                                              .offset = offset};
            ++textures;
        } else if (const auto scalar = scalarOf(type.getBasicType(), found.glDefineType)) {
            program.uniforms[found.name] = {
                .scalar = *scalar,
                .rows = static_cast<draw::uint>(type.isMatrix() ? type.getMatrixRows() : type.getVectorSize()),
                .columns = static_cast<draw::uint>(type.isMatrix() ? type.getMatrixCols() : 1),
                .elements = static_cast<draw::uint>(std::max(found.size, 1)),
                .offset = offset};
        }
    }
    if (textures > draw::maxShaderTextures)
        fail("assets:shader: {}: it has {} textures, over the limit of {}; join some into one", program.path, textures,
             draw::maxShaderTextures);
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
        requirePlainGlobals(survey);
        readUniforms(survey.link(), program);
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
