#include "glsl/compile.hpp"

#include "base/fail.hpp"
#include "frame/limits.hpp"
#include "glsl/attributes.hpp"
#include "glsl/hooks.hpp"
#include "glsl/more_colors.hpp"
#include "glsl/names.hpp"
#include "glsl/samplers.hpp"
#include "glsl/uniforms.hpp"

#include <algorithm>

namespace corsac::glsl {

namespace {

[[noreturn]] void refuseInput(const Unit& unit, std::string_view name) {
    unit.failAt(
        unit.outline().placeOf(name),
        fmt::format("{} cannot be given a value; declare plain uniforms (numbers, vectors, matrices, samplers), "
                    "and pass values from vertex to surface in `data`",
                    name));
}

// The variable or the specialisation constant that the instruction lets a pipeline give a value to, or 0.
Module::Id inputOf(const Module::Instruction& instruction) {
    const auto& [op, operands] = instruction;
    if (op == spv::OpDecorate && operands[1] == spv::DecorationSpecId) return operands[0];
    const bool isInput =
        op == spv::OpVariable && operands[2] != spv::StorageClassPrivate && operands[2] != spv::StorageClassFunction;
    return isInput ? operands[1] : 0;
}

void readUniforms(const Unit& unit, const Module& module, Module::Id block, draw::Program& program) {
    const FailAt failAt = [&](const Place& place, const std::string& text) { unit.failAt(place, text); };
    UniformLayout layout(unit.outline(), module, failAt, 0, draw::maxShaderBlockBytes);
    layout.addMembers(block);
    program.uniforms.insert(layout.uniforms.begin(), layout.uniforms.end());
    program.blockBytes = static_cast<draw::uint>(layout.end);
}

// Refuses inputs and outputs other than plain uniforms, as the engine would have nothing to bind to them.
void readGlobals(const Unit& unit, const Module& module, draw::Program& program) {
    std::vector<Module::Id> attributes;
    for (const Module::Instruction& instruction : module.instructions()) {
        const Module::Id id = inputOf(instruction);
        if (id == 0) continue;
        const bool isVariable = instruction.op == spv::OpVariable;
        const Module::Id type = isVariable ? module.shapeOf(module.typeOf(id)).inner : 0;
        const bool isBlock = isVariable && !module.membersOf(type).empty();
        const std::string_view name = module.name(isBlock ? type : id);
        if (name == plainUniformBlock)
            readUniforms(unit, module, type, program);
        else if ((name.starts_with("gl_") && !isBlock) || name == "gl_PerVertex" || name.starts_with("corsac_"))
            continue;
        else if (program.isMaterial && isVariable && instruction.operands[2] == spv::StorageClassInput)
            attributes.push_back(id);
        else if (!isVariable || !readSampler(unit, module, id, program))
            refuseInput(unit, name);
    }
    // In the order of their declarations, which the module's may differ from.
    std::ranges::sort(attributes, {}, [&](Module::Id id) { return unit.outline().find("", module.name(id)); });
    for (const Module::Id attribute : attributes) readAttribute(unit, module, attribute, program);
}

void survey(draw::Program& program) {
    Unit unit(program, program.isMaterial ? "format.vert" : "surface.frag");
    program.hasVertex = definesHook(unit, "vertex", "Vertex");
    program.hasSurface = definesHook(unit, "surface", "Surface");
    program.hasPost = definesHook(unit, "post", "Post");
    // A block may clash with the engine's, which the linker would report without a place.
    for (const Outline::Variable& variable : unit.outline().variables())
        if (variable.isInBuffer && !variable.owner.empty() && variable.name.place.file != "engine")
            refuseInput(unit, variable.owner);
    const draw::Spirv words = unit.link();
    readGlobals(unit, Module(words), program);
    reserveSlots(unit, program);
    if (program.hasVertex) program.macros += "#define GAME_VERTEX\n";
    if (program.hasSurface) program.macros += "#define GAME_SURFACE\n";
    readMoreColors(unit.outline(), program);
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
    if (mayNameSamplers(program.text)) program.macros += "#define GAME_SAMPLERS\n";
    survey(program);
    if (program.hasPost && program.isMaterial)
        fail("assets:material: {}: it defines post, which a material never runs; load that with assets:shader",
             program.path);
    if (program.hasPost) stageOf(program, "game_post.glsl");
    if (program.hasPost && !program.drawsShapes()) return program;
    if (!program.drawsShapes())
        fail("{}: {}: it has nothing for the engine to call; define void vertex(inout Vertex v), void "
             "surface(inout Surface s) or void post(inout Post p)",
             program.call(), program.path);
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
