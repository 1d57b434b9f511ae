#pragma once

#include "frame/image.hpp"
#include "frame/limits.hpp"
#include "frame/material.hpp"
#include "frame/program.hpp"

#include <corsac/material.hpp>

namespace corsac::draw {

struct StandardValues;

// How a batch is drawn: a shader as it was at one point of a frame, a material, or both.
struct Shading {
    std::shared_ptr<const Program> program;
    std::shared_ptr<const Material> material;  // null for the default
    ShaderOptions options;
    uint firstByte = 0;  // of its uniforms, in Frame::shaderValues
    std::array<Storage*, maxShaderTextures> own{};
    uint ownCount = 0;
    uint uses = 0;  // the `use` flags that reading its textures needs

    // Whether only the values of their uniforms differ.
    bool canBatchWith(const Shading& other) const {
        return program == other.program && material == other.material && options == other.options && own == other.own &&
               uses == other.uses;
    }
    bool changesAlpha() const { return program && program->hasSurface && !options.opaque; }
};

// What a corsac::Shader or Material refers to. Each change is checked first, and leaves it as it was if it throws.
struct ShaderState {
    std::shared_ptr<const Program> program;  // null once released
    std::string path;
    ShaderOptions options;
    std::weak_ptr<void> owner;  // the Draw that made it
    Stamp ownerId = 0;
    // The same Draw, until `owner` expires. Locking that would wait for the quads so far to cross the bus.
    void* ownerAddress = nullptr;
    std::vector<std::byte> values;
    std::map<uint, std::shared_ptr<Image>> textures;  // by their offsets
    std::shared_ptr<const Material> material;         // null for a plain shader
    std::optional<MaterialOptions> materialOptions;   // that it was loaded with
    std::shared_ptr<StandardValues> standard;         // of a material, once it has been given any
    bool hasCode = true;                              // otherwise it is a material of those values alone

    // Its Shading in that frame, which is forgotten when a value changes.
    Stamp usedIn = 0;
    int lastShading = -1;

    const char* noun() const { return material ? "material" : "shader"; }
    const Uniform& uniform(std::string_view name) const;
    // Gives the part of `values` that it wrote, or nothing if none of that changed.
    std::span<const std::byte> set(std::string_view name, std::span<const double> numbers);
    // These give whether anything changed.
    bool set(std::string_view name, const std::shared_ptr<Image>& image);
    bool setFeature(std::string_view name, bool on);

    // Throws unless it and its textures are alive, and none of those is `target`.
    void requireDrawable(const Storage* target) const;
    // Appends its uniforms to `bytes`.
    Shading snapshot(std::vector<std::byte>& bytes) const;
};

// Throws unless there is a shader and it has not been released.
ShaderState& requireLive(const char* call, ShaderState* shader);

}  // namespace corsac::draw
