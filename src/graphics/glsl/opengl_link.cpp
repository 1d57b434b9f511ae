// glslang's own mapping of inputs and outputs differs between its versions, so the places are written into its SPIR-V.

#include "glsl/opengl_stage.hpp"
#include "glsl/uniforms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <set>
#include <utility>

namespace corsac::glsl {

namespace {

// One stage's code, and the changes that linking makes to it.
class LinkedStage {
public:
    using Id = Module::Id;

    explicit LinkedStage(const OpenGlStage& stage) : stage(stage), module(stage.words) {
        for (const Module::Instruction& instruction : module.instructions()) {
            const auto& [op, operands] = instruction;
            used_.insert(instruction.pointers().begin(), instruction.pointers().end());
            if (op == spv::OpDecorate && operands[1] == spv::DecorationLocation) located_.insert(operands[0]);
            if (op == spv::OpVariable && operands[2] != spv::StorageClassFunction) globals_.push_back(operands[1]);
            if (op == spv::OpVariable && module.name(module.typeOf(operands[1])) == plainUniformBlock)
                block = operands[1];
            if (op == spv::OpAccessChain && operands[2] == block)
                usedMembers.insert(module.definition(operands[3]).operands[2]);
            if (op == spv::OpVariable && operands.size() > 3) noteValue(operands[1], operands[3]);
            if (op == spv::OpStore) noteValue(operands[0], operands[1]);
        }
    }

    // Those that have no place yet. A sampler has none even if the prelude declares it.
    std::vector<Id> globalsIn(spv::StorageClass storage) const {
        std::vector<Id> found;
        for (const Id id : globals_)
            if (module.definition(id).operands[2] == storage && !module.name(id).starts_with("gl_") &&
                module.name(module.typeOf(id)) != "gl_PerVertex" &&
                (storage == spv::StorageClassUniformConstant || !stage.isInPrelude(module.name(id))))
                found.push_back(id);
        return found;
    }
    bool uses(Id id) const { return used_.contains(id); }
    bool hasLocation(Id id) const { return located_.contains(id); }
    [[noreturn]] void refuse(Id id, std::string_view why) const {
        const std::string_view name = module.name(id).empty() ? module.name(module.typeOf(id)) : module.name(id);
        failInOpenGl(stage.outline->placeOf(name), fmt::format("'{}' : {}", name, why));
    }

    // Gives the location after its last.
    std::uint32_t locate(Id id, std::uint32_t location) {
        places_[id] = {{spv::DecorationLocation, location}};
        const Module::Shape shape = module.shapeOf(module.typeOf(id));
        return location + shape.columns * (shape.lengths.empty() ? 1 : shape.lengths[0]);
    }
    void bind(Id id, std::uint32_t set, std::uint32_t binding) {
        places_[id] = {{spv::DecorationDescriptorSet, set}, {spv::DecorationBinding, binding}};
    }
    void drop(Id id) { dropped_.insert(id); }

    // The numbers of a uniform's initial value, in order. It is empty if there is none.
    std::vector<std::uint32_t> initialValueOf(std::string_view name) const {
        std::vector<std::uint32_t> numbers;
        if (const auto found = values_.find(name); found != values_.end()) flatten(found->second, numbers);
        return numbers;
    }

    draw::Spirv write(bool zeroesOutputs) const;

    const OpenGlStage& stage;
    const Module module;
    Id block = 0;  // the variable of the plain uniforms
    std::set<std::uint32_t> usedMembers;
    std::vector<std::uint32_t> offsets;  // of its members

private:
    void noteValue(Id variable, Id value) {
        if (const std::string_view name = module.name(variable); name.starts_with(initialPrefix))
            values_[name.substr(initialPrefix.size())] = value;
    }
    void flatten(Id constant, std::vector<std::uint32_t>& numbers) const {
        const auto& [op, operands] = module.definition(constant);
        if (op == spv::OpConstant) numbers.push_back(operands[2]);
        if (op == spv::OpConstantTrue || op == spv::OpConstantFalse) numbers.push_back(op == spv::OpConstantTrue);
        if (op == spv::OpConstantComposite)
            for (const Id part : operands.subspan(2)) flatten(part, numbers);
    }
    // An array is left alone, since clearing one that is indexed by a variable is work for each pixel.
    bool startsAtZero(std::span<const std::uint32_t> variable, bool zeroesOutputs) const {
        const bool isVarying = zeroesOutputs && variable[2] == spv::StorageClassOutput && places_.contains(variable[1]);
        const spv::Op type = module.definition(module.typeOf(variable[1])).op;
        return variable.size() == 3 && type >= spv::OpTypeBool && type <= spv::OpTypeMatrix &&
               (isVarying || variable[2] == spv::StorageClassFunction || variable[2] == spv::StorageClassPrivate);
    }
    bool isReplaced(const Module::Instruction& instruction) const {
        const auto& [op, operands] = instruction;
        if (op == spv::OpVariable) return dropped_.contains(operands[1]);
        if (op != spv::OpName && op != spv::OpDecorate) return false;
        return dropped_.contains(operands[0]) ||
               (op == spv::OpDecorate && places_.contains(operands[0]) &&
                (operands[1] == spv::DecorationLocation || operands[1] == spv::DecorationBinding ||
                 operands[1] == spv::DecorationDescriptorSet));
    }

    std::vector<Id> globals_;
    std::set<Id> used_, located_, dropped_;
    std::map<std::string_view, Id> values_;
    std::map<Id, std::vector<std::pair<spv::Decoration, std::uint32_t>>> places_;
};

draw::Spirv LinkedStage::write(bool zeroesOutputs) const {
    constexpr std::size_t headerWords = 5, idBound = 3, firstInterface = 4;
    draw::Spirv out(stage.words.begin(), stage.words.begin() + headerWords);
    const auto add = [&](spv::Op op, const std::vector<std::uint32_t>& operands) {
        out.push_back(std::uint32_t(1 + operands.size()) << spv::WordCountShift | op);
        out.insert(out.end(), operands.begin(), operands.end());
    };
    std::map<Id, Id> zeros;  // by type
    for (const auto& [op, operands] : module.instructions())
        if (op == spv::OpVariable && startsAtZero(operands, zeroesOutputs)) zeros[module.typeOf(operands[1])] = 0;
    bool decorated = false;
    for (const Module::Instruction& instruction : module.instructions()) {
        if (isReplaced(instruction)) continue;
        const spv::Op op = instruction.op;
        std::vector operands(instruction.operands.begin(), instruction.operands.end());
        const bool isType = op >= spv::OpTypeVoid && op <= spv::OpTypePointer;
        if (isType && !std::exchange(decorated, true))
            for (const auto& [id, decorations] : places_)
                for (const auto& [decoration, value] : decorations) add(spv::OpDecorate, {id, decoration, value});
        if (op == spv::OpEntryPoint)
            operands.erase(std::remove_if(operands.begin() + firstInterface, operands.end(),
                                          [&](Id id) { return dropped_.contains(id); }),
                           operands.end());
        if (op == spv::OpMemberDecorate && block && operands[0] == module.typeOf(block) &&
            operands[2] == spv::DecorationOffset)
            operands[3] = offsets[operands[1]];
        if (op == spv::OpVariable && startsAtZero(operands, zeroesOutputs))
            operands.push_back(zeros[module.typeOf(operands[1])]);
        add(op, operands);
        if (isType && zeros.contains(operands[0]))
            add(spv::OpConstantNull, {operands[0], zeros[operands[0]] = out[idBound]++});
    }
    return out;
}

class OpenGlLinker {
public:
    OpenGlLinker(const OpenGlStage& vertex, const OpenGlStage& fragment, const OpenGlPlaces& places)
        : vertex_(vertex), fragment_(fragment), places_(places) {}

    OpenGlProgram link() {
        placeAttributes();
        placeVaryings();
        placeOutputs();
        for (LinkedStage* stage : {&vertex_, &fragment_}) {
            placeSamplers(*stage);
            placeUniforms(*stage);
        }
        program_.vertex = vertex_.write(true), program_.fragment = fragment_.write(false);
        program_.warnings = vertex_.stage.warnings + fragment_.stage.warnings;
        return std::move(program_);
    }

private:
    using Leaves = std::vector<std::pair<std::string, draw::Uniform>>;

    void placeAttributes() {
        std::uint32_t next = places_.firstAttribute;
        for (const Module::Id id : vertex_.globalsIn(spv::StorageClassInput))
            if (!vertex_.uses(id))
                vertex_.drop(id);
            else if ((next = vertex_.locate(id, next)) > gfx::maxAttributes)
                vertex_.refuse(id, "there are too many attributes; join some into vectors");
    }

    void placeVaryings() {
        std::map<std::string_view, Module::Id> read;
        for (const Module::Id id : fragment_.globalsIn(spv::StorageClassInput))
            if (fragment_.uses(id))
                read[fragment_.module.name(id)] = id;
            else
                fragment_.drop(id);
        std::uint32_t next = places_.firstVarying;
        for (const Module::Id id : vertex_.globalsIn(spv::StorageClassOutput)) {
            const auto input = read.extract(vertex_.module.name(id));
            if (input) fragment_.locate(input.mapped(), next);
            if (input || vertex_.uses(id))
                next = vertex_.locate(id, next);
            else
                vertex_.drop(id);
        }
        if (!read.empty())
            fragment_.refuse(read.begin()->second, "the vertex stage has no such varying; declare it there");
    }

    void placeOutputs() {
        std::uint32_t next = 1;
        for (const Module::Id id : fragment_.globalsIn(spv::StorageClassOutput))
            if (!fragment_.uses(id))
                fragment_.drop(id);
            else if (!fragment_.hasLocation(id))
                next = fragment_.locate(id, next);
    }

    void placeSamplers(LinkedStage& stage) {
        for (const Module::Id id : stage.globalsIn(spv::StorageClassUniformConstant)) {
            if (!stage.uses(id)) {
                stage.drop(id);
                continue;
            }
            const std::string name = withGivenNames(stage.module.name(id));
            const Module::Shape shape = stage.module.shapeOf(stage.module.typeOf(id));
            if (stage.module.definition(shape.inner).op != spv::OpTypeSampledImage)
                stage.refuse(id, "a struct cannot hold a sampler; declare that as a uniform of its own");
            const auto own = places_.ownSets.find(name);
            const bool hasOwnSet = own != places_.ownSets.end();
            const draw::Uniform wanted{.scalar = draw::Uniform::Scalar::Texture,
                                       .elements = shape.lengths.empty() ? 1 : shape.lengths[0],
                                       .offset = hasOwnSet ? 0 : samplers_};
            const auto [kept, isNew] = program_.uniforms.emplace(name, wanted);
            if (kept->second.scalar != wanted.scalar || kept->second.elements != wanted.elements)
                stage.refuse(id, "its type differs between the stages");
            if (isNew && !hasOwnSet) ++samplers_;
            stage.bind(id, hasOwnSet ? own->second : places_.samplerSet, kept->second.offset);
        }
    }

    void placeUniforms(LinkedStage& stage) {
        for (const Module::Id id : stage.globalsIn(spv::StorageClassUniform))
            if (id != stage.block && stage.uses(id))
                stage.refuse(id, "a block cannot be given values; use plain uniforms");
        if (!stage.block) return;
        stage.bind(stage.block, places_.uniformSet, 0);
        const Module::Id type = stage.module.typeOf(stage.block);
        for (std::uint32_t index = 0; index < stage.module.membersOf(type).size(); ++index) {
            const std::string_view name = stage.module.memberName(type, index);
            Leaves& leaves = members_[name];
            UniformLayout layout(*stage.stage.outline, stage.module, failInOpenGl,
                                 leaves.empty() ? end_ : leaves[0].second.offset, places_.maxUniformBytes);
            layout.addMember(type, index);
            const auto isSame = [](const auto& a, const auto& b) {
                const auto fields = [](const draw::Uniform& u) {
                    return std::tie(u.scalar, u.rows, u.columns, u.elements, u.offset);
                };
                return a.first == b.first && fields(a.second) == fields(b.second);
            };
            if (!leaves.empty() && !std::ranges::equal(leaves, layout.uniforms, isSame))
                failInOpenGl(stage.stage.outline->placeOf(name),
                             fmt::format("'{}' : its type differs between the stages", name));
            leaves = std::move(layout.uniforms);
            end_ = std::max(end_, layout.end);
            program_.values.resize((end_ + 15) / 16 * 16);
            stage.offsets.push_back(leaves.at(0).second.offset);
            const std::vector<std::uint32_t> initial = stage.initialValueOf(name);
            setValues(leaves, initial);
            if (stage.usedMembers.contains(index) || !initial.empty())
                for (const auto& [leaf, uniform] : leaves) program_.uniforms.emplace(withGivenNames(leaf), uniform);
        }
    }

    void setValues(const Leaves& leaves, std::span<const std::uint32_t> numbers) {
        for (const auto& [name, uniform] : leaves)
            for (std::size_t row = 0; row < std::size_t{uniform.elements} * uniform.columns; ++row) {
                if (numbers.size() < uniform.rows) return;
                std::memcpy(&program_.values[uniform.offset + 16 * row], numbers.data(), std::size_t{4} * uniform.rows);
                numbers = numbers.subspan(uniform.rows);
            }
    }

    LinkedStage vertex_, fragment_;
    const OpenGlPlaces& places_;
    OpenGlProgram program_;
    std::map<std::string_view, Leaves> members_;
    std::uint64_t end_ = 0;
    std::uint32_t samplers_ = 0;
};

}  // namespace

OpenGlProgram linkOpenGl(const OpenGlStage& vertex, const OpenGlStage& fragment, const OpenGlPlaces& places) {
    return OpenGlLinker(vertex, fragment, places).link();
}

}  // namespace corsac::glsl
