#include "gfx/reflect.hpp"

#include "base/fail.hpp"

#include <glslang/SPIRV/spirv.hpp>

#include <algorithm>
#include <map>
#include <unordered_map>

namespace corsac::gfx {

using std::uint32_t;

namespace {

using Words = std::span<const uint32_t>;

// The name and the decorations of an id, or of a member of a struct.
struct Notes {
    std::string_view name;
    std::map<uint32_t, uint32_t> decorations;

    bool has(spv::Decoration decoration) const { return decorations.contains(decoration); }
    uint32_t get(spv::Decoration decoration) const { return has(decoration) ? decorations.at(decoration) : 0; }
};

struct Definition : Notes {
    spv::Op op = spv::OpNop;
    Words operands;  // those after its id; a variable's and a constant's start with the type
    std::map<uint32_t, Notes> members;
    bool used = false;  // by a function
};

Format formatOf(uint32_t format) {
    switch (format) {
    case spv::ImageFormatR8: return Format::R8;
    case spv::ImageFormatRg8: return Format::Rg8;
    case spv::ImageFormatRgba8: return Format::Rgba8;
    case spv::ImageFormatR16: return Format::R16;
    case spv::ImageFormatRg16: return Format::Rg16;
    case spv::ImageFormatRgba16: return Format::Rgba16;
    case spv::ImageFormatR16f: return Format::R16f;
    case spv::ImageFormatRg16f: return Format::Rg16f;
    case spv::ImageFormatRgba16f: return Format::Rgba16f;
    case spv::ImageFormatR32f: return Format::R32f;
    case spv::ImageFormatRg32f: return Format::Rg32f;
    case spv::ImageFormatRgba32f: return Format::Rgba32f;
    case spv::ImageFormatR11fG11fB10f: return Format::Rg11b10f;
    case spv::ImageFormatRgb10A2: return Format::Rgb10a2;
    case spv::ImageFormatR32ui: return Format::R32ui;
    default: return Format::None;
    }
}

// What every Vulkan 1.3 device has.
bool isPortable(uint32_t capability) {
    return capability == spv::CapabilityShader || capability == spv::CapabilityMatrix ||
           capability == spv::CapabilityImageQuery || capability == spv::CapabilityDerivativeControl ||
           capability == spv::CapabilityStorageImageExtendedFormats ||
           capability == spv::CapabilityDemoteToHelperInvocation;
}

// How to do without a capability that GLSL asks for unseen.
std::string_view remedyFor(uint32_t capability) {
    switch (capability) {
    case spv::CapabilityGeometry: return "do without gl_PrimitiveID and gl_Layer";
    case spv::CapabilityClipDistance:
    case spv::CapabilityCullDistance:
        return "discard in the fragment stage, in place of gl_ClipDistance and gl_CullDistance";
    case spv::CapabilitySampleRateShading: return "do without gl_SampleID, gl_SamplePosition and `sample`";
    case spv::CapabilityDrawParameters: return "do without gl_DrawID, gl_BaseVertex and gl_BaseInstance";
    case spv::CapabilityInputAttachment:
    case spv::CapabilitySampled1D:
    case spv::CapabilitySampledBuffer:
    case spv::CapabilitySampledCubeArray: return "use a 2D, 2DArray, Cube or 3D sampler";
    default: return "use 32-bit numbers and no extension";
    }
}

std::string_view textOf(Words words) {
    const std::string_view all(reinterpret_cast<const char*>(words.data()), words.size_bytes());
    return all.substr(0, all.find('\0'));
}

class Reader {
public:
    Reader(const std::string& name, ShaderStage stage) : name_(name), stage_(stage) {}

    Reflection read(Words words) {
        constexpr std::size_t headerWords = 5;
        if (words.size() < headerWords || words[0] != spv::MagicNumber) damaged();
        for (words = words.subspan(headerWords); !words.empty();) {
            const uint32_t length = words[0] >> spv::WordCountShift;
            if (length == 0 || length > words.size()) damaged();
            note(static_cast<spv::Op>(words[0] & spv::OpCodeMask), words.subspan(1, length - 1));
            words = words.subspan(length);
        }
        if (!hasMain_) refuse("is not of that stage, or has no entry point called main; pass each stage in its place");
        for (const uint32_t id : variables_) addVariable(ids_.at(id));
        return std::move(found_);
    }

private:
    [[noreturn]] void refuse(std::string_view why) const {
        fail("gfx: the {} stage of the program '{}' {}", std::array{"vertex", "fragment", "compute"}[int(stage_)],
             name_, why);
    }
    [[noreturn]] void damaged() const { refuse("is not whole SPIR-V; compile it again"); }
    uint32_t at(Words words, std::size_t index) const {
        if (index >= words.size()) damaged();
        return words[index];
    }
    const Definition& get(uint32_t id) const {
        const auto found = ids_.find(id);
        if (found == ids_.end() || found->second.op == spv::OpNop) damaged();
        return found->second;
    }
    // Definitions name only earlier ones, which rules out a cycle.
    const Definition& child(const Definition& parent, std::size_t operand) const {
        const Definition& found = get(at(parent.operands, operand));
        if (found.operands.data() >= parent.operands.data()) damaged();
        return found;
    }

    void define(spv::Op op, uint32_t id, Words operands) {
        Definition& definition = ids_[id];
        definition.op = op, definition.operands = operands;
    }
    void markUsed(uint32_t id) {
        if (const auto found = ids_.find(id); found != ids_.end()) found->second.used = true;
    }

    void note(spv::Op op, Words w) {
        const auto rest = [&](std::size_t first) { return w.subspan(std::min(first, w.size())); };
        const auto optional = [&](std::size_t index) { return index < w.size() ? w[index] : 0; };
        switch (op) {
        case spv::OpCapability:
            if (!isPortable(at(w, 0)))
                refuse(fmt::format("needs a feature that some devices lack (SPIR-V capability {}); {}", w[0],
                                   remedyFor(w[0])));
            break;
        case spv::OpEntryPoint: {
            constexpr std::array<uint32_t, 3> models{spv::ExecutionModelVertex, spv::ExecutionModelFragment,
                                                     spv::ExecutionModelGLCompute};
            hasMain_ |= at(w, 0) == models[int(stage_)] && textOf(rest(2)) == "main";
            break;
        }
        case spv::OpExecutionMode:
            if (at(w, 1) == spv::ExecutionModeLocalSize)
                found_.groupSize = {int(at(w, 2)), int(at(w, 3)), int(at(w, 4))};
            break;
        case spv::OpName: ids_[at(w, 0)].name = textOf(rest(1)); break;
        case spv::OpMemberName: ids_[at(w, 0)].members[at(w, 1)].name = textOf(rest(2)); break;
        case spv::OpDecorate:
            ids_[at(w, 0)].decorations[at(w, 1)] = optional(2);
            if (w[1] == spv::DecorationSpecId && optional(2) >= maxConstants)
                refuse(fmt::format("has constant_id {}; use 0 to {}", w[2], maxConstants - 1));
            break;
        case spv::OpMemberDecorate: ids_[at(w, 0)].members[at(w, 1)].decorations[at(w, 2)] = optional(3); break;
        case spv::OpConstant:
        case spv::OpSpecConstant:
        case spv::OpSpecConstantOp: define(op, at(w, 1), w); break;
        case spv::OpVariable:
            if (at(w, 2) == spv::StorageClassFunction) break;
            define(op, w[1], w);
            variables_.push_back(w[1]);
            break;
        case spv::OpAccessChain:
        case spv::OpInBoundsAccessChain:
            markUsed(at(w, 2));
            if (stage_ == ShaderStage::Vertex && w.size() > 3) notePointSize(w[2], w[3]);
            break;
        case spv::OpLoad:
        case spv::OpCopyObject:
        case spv::OpArrayLength:
        case spv::OpImageTexelPointer: markUsed(at(w, 2)); break;
        case spv::OpStore:
        case spv::OpCopyMemory: markUsed(at(w, 0)), markUsed(at(w, 1)); break;
        case spv::OpFunctionCall:
            for (const uint32_t argument : rest(3)) markUsed(argument);
            break;
        default:
            if (op >= spv::OpTypeVoid && op <= spv::OpTypePointer) define(op, at(w, 0), rest(1));
        }
    }

    void notePointSize(uint32_t base, uint32_t index) {
        const auto variable = ids_.find(base), constant = ids_.find(index);
        if (variable == ids_.end() || variable->second.op != spv::OpVariable || constant == ids_.end() ||
            constant->second.op != spv::OpConstant)
            return;
        const auto& members = typeOf(variable->second).members;
        const auto member = members.find(at(constant->second.operands, 2));
        found_.writesPointSize |=
            member != members.end() && member->second.get(spv::DecorationBuiltIn) == spv::BuiltInPointSize;
    }

    const Definition& typeOf(const Definition& variable) const { return child(child(variable, 0), 1); }

    // A type with its arrays, matrix and vector taken off, which go into `shape`.
    const Definition& unwrap(const Definition* type, Member& shape) const {
        for (; type->op == spv::OpTypeArray || type->op == spv::OpTypeRuntimeArray; type = &child(*type, 0)) {
            shape.stride = type->get(spv::DecorationArrayStride);
            const std::uint64_t length = type->op == spv::OpTypeArray ? lengthOf(*type) : 0;
            if (length * shape.elements > 1 << 24) refuse("has an array of over 16 million elements; shorten it");
            shape.elements *= int(length);
        }
        if (type->op == spv::OpTypeMatrix) shape.columns = int(at(type->operands, 1)), type = &child(*type, 0);
        if (type->op == spv::OpTypeVector) shape.rows = int(at(type->operands, 1)), type = &child(*type, 0);
        if (std::min(shape.rows, shape.columns) < 1 || std::max(shape.rows, shape.columns) > 4) damaged();
        if (type->op == spv::OpTypeInt) shape.scalar = at(type->operands, 1) ? Scalar::Int : Scalar::Uint;
        return *type;
    }
    uint32_t lengthOf(const Definition& array) const {
        const Definition& length = child(array, 1);
        if (length.op != spv::OpConstant)
            refuse("sizes an input, output or block by a specialisation constant; use a plain constant");
        return at(length.operands, 2);
    }

    // Lists a struct's fields, and gives where the last one ends.
    uint32_t addMembers(const Definition& block, const std::string& prefix, uint32_t start, std::vector<Member>& out,
                        int depth = 0) const {
        if (depth > 32 || out.size() > 1 << 16) refuse("has a block with too many fields; use arrays");
        uint32_t end = start;
        for (const auto& [index, notes] : block.members) {
            Member member{.name = prefix + std::string(notes.name), .offset = start + notes.get(spv::DecorationOffset)};
            const Definition& inner = unwrap(&child(block, index), member);
            const int vectors = notes.has(spv::DecorationRowMajor) ? member.rows : member.columns;
            uint32_t bytes = member.columns > 1 ? vectors * notes.get(spv::DecorationMatrixStride) : 4 * member.rows;
            if (inner.op == spv::OpTypeStruct)
                bytes = addMembers(inner, member.name + ".", member.offset, out, depth + 1) - member.offset;
            else
                out.push_back(member);
            end = std::max(end, member.offset + (member.stride ? member.stride * member.elements : bytes));
        }
        return end;
    }

    void addVariable(const Definition& variable) {
        const uint32_t storage = at(variable.operands, 2);
        if (storage == spv::StorageClassInput) return addLocations(variable, found_.inputs);
        if (storage == spv::StorageClassOutput) return addLocations(variable, found_.outputs);
        if (!variable.used) return;
        if (storage == spv::StorageClassPushConstant)
            found_.pushBytes = addMembers(typeOf(variable), "", 0, found_.pushMembers);
        else if (variable.has(spv::DecorationBinding))
            addSlots(variable);
    }

    void addLocations(const Definition& variable, std::vector<Variable>& out) const {
        if (!variable.has(spv::DecorationLocation)) return;
        if (variable.get(spv::DecorationIndex) != 0)
            refuse(
                fmt::format("gives {} an index, and no blend has a second source; leave the index out", variable.name));
        Member shape;
        if (unwrap(&typeOf(variable), shape).op == spv::OpTypeStruct)
            refuse(fmt::format("passes {} as a struct or a block; pass its fields one by one", variable.name));
        const std::uint64_t first = variable.get(spv::DecorationLocation);
        const int count = shape.elements * shape.columns;
        if (first + count > 32) refuse(fmt::format("puts {} past location 31; use lower ones", variable.name));
        for (int i = 0; i < count; ++i)
            out.push_back({std::string(variable.name), int(first) + i, shape.scalar, shape.rows});
    }

    void addSlots(const Definition& variable) {
        Member shape;
        const Definition& type = unwrap(&typeOf(variable), shape);
        Slot slot{.name = std::string(type.op == spv::OpTypeStruct ? type.name : variable.name),
                  .set = int(variable.get(spv::DecorationDescriptorSet)),
                  .binding = int(variable.get(spv::DecorationBinding))};
        if (slot.set < 0 || slot.set >= maxSets || slot.binding < 0 || slot.binding > 255)
            refuse(fmt::format("has {} at set {}, binding {}; use sets 0 to {} and bindings 0 to 255", slot.name,
                               slot.set, slot.binding, maxSets - 1));
        if (shape.elements < 1 || shape.elements > 64)
            refuse(fmt::format("has an array {} of {} slots; give it 1 to 64", slot.name, shape.elements));

        if (type.op == spv::OpTypeStruct) {
            const bool storage =
                variable.operands[2] == spv::StorageClassStorageBuffer || type.has(spv::DecorationBufferBlock);
            slot.kind = storage ? SlotKind::StorageBuffer : SlotKind::UniformBuffer;
            slot.bytes = addMembers(type, "", 0, slot.members);
            slot.writes = storage && std::ranges::any_of(type.members, [](const auto& member) {
                              return !member.second.has(spv::DecorationNonWritable);
                          });
        } else {
            describeTexture(type, slot);
        }
        slot.writes &= !variable.has(spv::DecorationNonWritable);
        if (slot.writes && stage_ != ShaderStage::Compute)
            refuse(fmt::format("may write to {}, which only a compute program can; declare it readonly", slot.name));
        for (; slot.element < shape.elements; ++slot.element) found_.slots.push_back(slot);
    }

    void describeTexture(const Definition& type, Slot& slot) const {
        const bool sampled = type.op == spv::OpTypeSampledImage;
        const Definition& image = sampled ? child(type, 0) : type;
        const auto unknown = [&] {
            refuse(fmt::format("has {} of a type that cannot be bound; use a 2D, 2DArray, Cube or 3D sampler, or such "
                               "an image with a format of gfx::Format",
                               slot.name));
        };
        if (image.op != spv::OpTypeImage) unknown();
        slot.format = formatOf(at(image.operands, 6));
        const uint32_t dimensions = image.operands[1];
        const bool arrayed = image.operands[3];
        if (dimensions == spv::Dim2D)
            slot.textureKind = arrayed ? TextureKind::Array : TextureKind::Image;
        else if (!arrayed && (dimensions == spv::DimCube || dimensions == spv::Dim3D))
            slot.textureKind = dimensions == spv::DimCube ? TextureKind::Cube : TextureKind::Volume;
        else
            unknown();
        if (!sampled && slot.format == Format::None) unknown();
        Member texel;
        unwrap(&child(image, 0), texel);
        slot.kind = sampled ? SlotKind::Texture : SlotKind::StorageTexture;
        slot.writes = !sampled;
        slot.scalar = texel.scalar;
        slot.shadow = image.operands[2] == 1;
        slot.multisampled = image.operands[4];
    }

    const std::string& name_;
    ShaderStage stage_;
    std::unordered_map<uint32_t, Definition> ids_;
    std::vector<uint32_t> variables_;
    Reflection found_;
    bool hasMain_ = false;
};

}  // namespace

Reflection reflect(const std::string& name, ShaderStage stage, std::span<const uint32_t> words) {
    return Reader(name, stage).read(words);
}

}  // namespace corsac::gfx
