#pragma once

#include "frame/program.hpp"
#include "glsl/code_size.hpp"

namespace corsac::glsl {

// Places plain uniforms by the rules of std140, and names each as a game does, such as "lamps[1].color".
class UniformLayout {
public:
    // The first goes at or after the byte `start`, and the last must end by `limit`.
    UniformLayout(const Outline& outline, const Module& module, FailAt failAt, std::uint64_t start, std::uint64_t limit)
        : end(start), outline_(outline), module_(module), failAt_(std::move(failAt)), limit_(limit) {}

    // The block's own members have no prefix, and are declared outside any struct.
    void addMembers(Module::Id type, const std::string& prefix = "");
    void addMember(Module::Id type, std::uint32_t index, const std::string& prefix = "");

    std::vector<std::pair<std::string, draw::Uniform>> uniforms;  // in order
    std::uint64_t end;

private:
    void add(const Module::Shape& shape, std::span<const std::uint32_t> lengths, bool isBool, const std::string& name);
    void addNumbers(const Module::Shape& shape, std::span<const std::uint32_t> length, draw::Uniform::Scalar scalar,
                    const std::string& name);
    void addTexture(const std::string& name);
    draw::Uniform::Scalar scalarOf(Module::Id type, const std::string& name) const;
    void align(std::uint64_t step) { end = (end + step - 1) / step * step; }
    draw::uint take(std::uint64_t step, std::uint64_t size);

    const Outline& outline_;
    const Module& module_;
    FailAt failAt_;
    std::uint64_t limit_;
    Place line_;  // of the uniform that is being placed
    std::size_t textures_ = 0;
};

}  // namespace corsac::glsl
