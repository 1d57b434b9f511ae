// glslang's reflection misplaces arrays inside arrays of structs, and its sizes overflow, so the std140 rules are here.

#include "glsl/uniforms.hpp"

#include "base/fail.hpp"
#include "frame/limits.hpp"

namespace corsac::glsl {

namespace {

using Scalar = draw::Uniform::Scalar;

constexpr std::uint64_t rowBytes = 16;

class Layout {
public:
    Layout(const Unit& unit, draw::Program& program) : unit_(unit), program_(program) {}

    void addMembers(const glslang::TType& type, const std::string& prefix) {
        align(rowBytes);
        for (const glslang::TTypeLoc& member : *type.getStruct()) {
            if (prefix.empty()) line_ = member.loc;
            add(*member.type, std::string(prefix).append(member.type->getFieldName()));
        }
        align(rowBytes);
    }
    draw::uint bytes() const { return static_cast<draw::uint>(end_); }

private:
    void add(const glslang::TType& type, const std::string& name) {
        const glslang::TQualifier& given = type.getQualifier();
        if (given.hasOffset() || given.hasAlign() || given.hasPacking() || given.layoutMatrix == glslang::ElmRowMajor)
            unit_.failAt(line_, name + " has a layout; declare it plainly");
        if (type.isUnsizedArray()) unit_.failAt(line_, name + " has no length; write one between its brackets");

        if (type.isArrayOfArrays() || (type.isArray() && type.isStruct())) {
            const glslang::TType element(type, 0);
            for (int i = 0; i < type.getOuterArraySize(); ++i) add(element, fmt::format("{}[{}]", name, i));
        } else if (!type.isStruct()) {
            addNumbers(type, name);
        } else if (type.getTypeName() == "Sampler2D") {
            addTexture(name);
        } else {
            addMembers(type, name + ".");
        }
    }

    void addNumbers(const glslang::TType& type, const std::string& name) {
        draw::Uniform uniform{
            .scalar = scalarOf(type, name),
            .rows = static_cast<draw::uint>(type.isMatrix() ? type.getMatrixRows() : type.getVectorSize()),
            .columns = static_cast<draw::uint>(type.isMatrix() ? type.getMatrixCols() : 1),
            .elements = static_cast<draw::uint>(type.isArray() ? type.getOuterArraySize() : 1)};
        const std::uint64_t vectorBytes = std::uint64_t{4} * uniform.rows;
        uniform.offset = type.isArray() || type.isMatrix()
                             ? take(rowBytes, rowBytes * uniform.columns * uniform.elements)
                             : take(uniform.rows == 3 ? rowBytes : vectorBytes, vectorBytes);
        program_.uniforms[name] = uniform;
    }

    void addTexture(const std::string& name) {
        if (++textures_ > draw::maxShaderTextures)
            unit_.failAt(line_, fmt::format("{} is over the limit of {} textures; join some into one", name,
                                            draw::maxShaderTextures));
        program_.uniforms[name] = {.scalar = Scalar::Texture, .offset = take(rowBytes, sizeof(draw::SamplerRecord))};
        align(rowBytes);
    }

    Scalar scalarOf(const glslang::TType& type, const std::string& name) const {
        switch (type.getBasicType()) {
        case glslang::EbtFloat: return Scalar::Float;
        case glslang::EbtInt: return Scalar::Int;
        case glslang::EbtUint: return Scalar::Uint;
        case glslang::EbtBool: return Scalar::Bool;
        default: unit_.failAt(line_, name + " has a type that some devices lack; use 32-bit numbers");
        }
    }

    void align(std::uint64_t step) { end_ = (end_ + step - 1) / step * step; }

    draw::uint take(std::uint64_t step, std::uint64_t size) {
        align(step);
        end_ += size;
        if (end_ > draw::maxShaderBlockBytes)
            unit_.failAt(line_, fmt::format("its uniforms take {} bytes, over the limit of {}; keep large tables in a "
                                            "texture",
                                            end_, draw::maxShaderBlockBytes));
        return static_cast<draw::uint>(end_ - size);
    }

    const Unit& unit_;
    draw::Program& program_;
    glslang::TSourceLoc line_{};  // of the uniform that is being placed
    std::uint64_t end_ = 0;
    std::size_t textures_ = 0;
};

}  // namespace

void readUniforms(const Unit& unit, const glslang::TType& block, draw::Program& program) {
    Layout layout(unit, program);
    layout.addMembers(block, "");
    program.blockBytes = layout.bytes();
}

}  // namespace corsac::glsl
