#pragma once

// Programs, and the vertices and resources that they read.

#include <corsac/gfx/resources.hpp>

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::gfx {

struct BindingsState;
struct ProgramState;
struct VertexLayoutState;

inline constexpr int maxSets = 4, maxConstants = 8, maxPushBytes = 128, maxVertexBuffers = 8, maxAttributes = 16;

enum class Scalar : std::uint8_t { Float, Int, Uint };

/// One location of a stage's inputs or outputs. A matrix or an array has several.
struct Variable {
    std::string name;
    int location = 0;
    Scalar scalar = Scalar::Float;
    int components = 1;
};

/// A field of a block. The fields of a struct are listed as "outer.inner", at their places in its first element.
struct Member {
    std::string name;
    Scalar scalar = Scalar::Float;
    int rows = 1, columns = 1;
    int elements = 1;                      ///< 0 for an array that has no fixed length
    std::uint32_t offset = 0, stride = 0;  ///< in bytes; the stride is that of an array's elements
};

enum class SlotKind : std::uint8_t { UniformBuffer, StorageBuffer, Texture, StorageTexture };

/// A place where a program reads or writes a buffer or a texture. An array has one for each element.
struct Slot {
    std::string name;
    int set = 0, binding = 0, element = 0;
    SlotKind kind = SlotKind::UniformBuffer;
    bool writes = false;

    std::uint32_t bytes = 0;  ///< the least that a buffer must hold
    std::vector<Member> members;

    TextureKind textureKind = TextureKind::Image;
    Scalar scalar = Scalar::Float;
    bool multisampled = false, shadow = false;
    Format format = Format::None;  ///< of a storage texture
};

/// What a program's code declares.
struct Reflection {
    std::vector<Variable> inputs;   ///< of the vertex stage
    std::vector<Variable> outputs;  ///< of the fragment stage
    std::vector<Slot> slots;        ///< those that the code uses, by set, binding and element
    std::uint32_t pushBytes = 0;
    std::vector<Member> pushMembers;
    std::array<int, 3> groupSize{};  ///< of a compute program; otherwise zeros
    bool writesPointSize = false;
};

/// SPIR-V, as a GLSL compiler writes it, with an entry point called `main`.
struct ProgramOptions {
    std::string name = "unnamed";  ///< for errors
    std::span<const std::uint32_t> vertex;
    std::span<const std::uint32_t> fragment;  ///< without one, only depth and stencil are written
    std::span<const std::uint32_t> compute;   ///< in place of the other two
};

/// Whole stages in GLSL for Vulkan, each with its own `#version` and `main`. The stages are those of ProgramOptions.
struct ProgramSource {
    std::string name = "unnamed";
    std::string_view vertex, fragment, compute;
};

/// Shader stages that run together. It needs no device, and may be made on any thread.
class Program {
public:
    Program() = default;
    explicit Program(const ProgramOptions& options);

    explicit operator bool() const { return data_ != nullptr; }
    friend bool operator==(const Program&, const Program&) = default;

    const Reflection& reflection() const;
    /// The first slot of that name, or null if the code uses none.
    const Slot* slot(std::string_view name) const;

    /// For the engine's own use.
    const std::shared_ptr<ProgramState>& data() const { return data_; }

private:
    std::shared_ptr<ProgramState> data_;
};

/// The bits of a program's specialisation constants, by `constant_id`. They replace the defaults in its code.
using Constants = std::array<std::uint32_t, maxConstants>;

/// How each component of an attribute is stored. A shader reads `Unorm` as 0 to 1, and `Snorm` as -1 to 1.
enum class Component : std::uint8_t {
    Float,
    Half,
    Unorm8,
    Snorm8,
    Unorm16,
    Snorm16,
    Uint8,
    Int8,
    Uint16,
    Int16,
    Uint32,
    Int32
};

struct Attribute {
    int location = 0;
    Component type = Component::Float;
    int components = 4;  ///< 1 to 4
    int offset = 0;      ///< in bytes, from the start of a vertex
    int buffer = 0;      ///< in the layout's list, and in DrawCall::vertices
    friend auto operator<=>(const Attribute&, const Attribute&) = default;
};

struct VertexBuffer {
    int stride = 0;  ///< in bytes; with 0, every vertex has the same values
    bool perInstance = false;
    friend auto operator<=>(const VertexBuffer&, const VertexBuffer&) = default;
};

/// Where a vertex stage finds its inputs. It may hold attributes that a program does not read. The default has none.
class VertexLayout {
public:
    VertexLayout() = default;
    VertexLayout(std::vector<VertexBuffer> buffers, std::vector<Attribute> attributes);

    /// Layouts made from the same lists are equal.
    friend bool operator==(const VertexLayout&, const VertexLayout&) = default;
    std::span<const VertexBuffer> buffers() const;
    std::span<const Attribute> attributes() const;

    /// For the engine's own use.
    const VertexLayoutState* data() const { return data_; }

private:
    const VertexLayoutState* data_ = nullptr;
};

/// A buffer or a texture for one slot. With neither, a sampler reads zeros.
struct Binding {
    int binding = 0;
    Slice buffer;
    Texture texture;
    Sampler sampler;
    int element = 0;  ///< in an array of slots
    int level = 0;    ///< of a storage texture
};

/// The resources of one descriptor set, which never change. It may hold more than a program uses, so several programs
/// can share it. Drawing with one that is kept is cheaper than making another.
class Bindings {
public:
    Bindings() = default;
    Bindings(std::vector<Binding> entries);
    Bindings(std::initializer_list<Binding> entries) : Bindings(std::vector(entries)) {}

    explicit operator bool() const { return data_ != nullptr; }
    friend bool operator==(const Bindings&, const Bindings&) = default;

    /// For the engine's own use.
    const std::shared_ptr<BindingsState>& data() const { return data_; }

private:
    std::shared_ptr<BindingsState> data_;
};

}  // namespace corsac::gfx
