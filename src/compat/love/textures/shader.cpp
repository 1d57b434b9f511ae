#include "love/textures/shader.hpp"

#include "base/fail.hpp"
#include "files/reload.hpp"
#include "glsl/opengl.hpp"
#include "love/filesystem/places.hpp"
#include "love/filesystem/reading.hpp"

#include <algorithm>

namespace corsac::love {

namespace {

constexpr std::uint32_t mainTextureSet = 1, gameSamplerSet = 2, gameUniformSet = 3, firstGameLocation = 3;
constexpr const char *mainTextureName = "MainTex", *videoFrameName = "love_VideoFrame";
constexpr std::uint64_t maxGameUniformBytes = 64 << 10;

template <class Compile>
auto blaming(const char* stage, const Compile& compile) {
    try {
        return compile();
    } catch (const Error& error) {
        fail("{}\n{}", stage, error.message());
    }
}

// It is a pixel stage if it has a `vertex` stage.
std::shared_ptr<const glsl::OpenGlStage> compiledStage(const StageText& text, const glsl::OpenGlStage* vertex) {
    const std::string prelude = fmt::format("{}\n{}\n{}", shaderPrelude("builtins.glsl"),
                                            shaderPrelude(vertex ? "pixel.glsl" : "vertex.glsl"), text.dialect);
    return blaming(vertex ? "pixel" : "vertex", [&] { return glsl::compileOpenGlStage(prelude, text.code, vertex); });
}

// Most shaders have the default one, so the last is kept.
const glsl::OpenGlStage& compiledVertexStage(const StageText& text) {
    static std::pair<StageText, std::shared_ptr<const glsl::OpenGlStage>> last;
    if (!last.second || last.first != text) last = std::pair(text, compiledStage(text, nullptr));
    return *last.second;
}

// Refuses what no drawing call could bind.
void checkResources(const gfx::Reflection& program) {
    for (const gfx::Variable& input : program.inputs)
        if (input.scalar != gfx::Scalar::Float)
            fail("ERROR: '{}' : a mesh's attributes are floats; declare it so", input.name);
    int samplers = 0;
    const int most = device().info().maxSlots[std::size_t(gfx::SlotKind::Texture)];
    for (const gfx::Slot& slot : program.slots) {
        if (slot.kind == gfx::SlotKind::StorageTexture || slot.multisampled || slot.scalar != gfx::Scalar::Float)
            fail("ERROR: '{}' : no texture has that type; use Image, ArrayImage, CubeImage or VolumeImage", slot.name);
        if (slot.kind == gfx::SlotKind::Texture && ++samplers > most)
            fail("ERROR: '{}' : this device takes {} samplers; use fewer", slot.name, most);
    }
}

}  // namespace

// Libraries make one text again for each object that uses it. Those shaders then share their pipelines too.
std::shared_ptr<const ShaderCode> ShaderCode::compile(const StageText& vertex, const StageText& pixel) {
    static std::map<std::pair<StageText, StageText>, std::weak_ptr<const ShaderCode>> known;
    std::erase_if(known, [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<const ShaderCode>& entry = known[{vertex, pixel}];
    if (!entry.expired()) return entry.lock();

    const glsl::OpenGlStage& first = compiledVertexStage(vertex);
    const std::shared_ptr<const glsl::OpenGlStage> second = compiledStage(pixel, &first);
    const glsl::OpenGlPlaces places{firstGameLocation,
                                    firstGameLocation,
                                    gameSamplerSet,
                                    gameUniformSet,
                                    {{mainTextureName, mainTextureSet}, {videoFrameName, mainTextureSet}},
                                    std::min(maxGameUniformBytes, device().info().maxUniformBytes)};
    auto code = blaming("both", [&] {
        glsl::OpenGlProgram linked = glsl::linkOpenGl(first, *second, places);
        const gfx::Program program({"shader", linked.vertex, linked.fragment});
        checkResources(program.reflection());
        return std::make_shared<const ShaderCode>(ShaderCode{program,
                                                             {linked.uniforms.begin(), linked.uniforms.end()},
                                                             std::move(linked.values),
                                                             std::move(linked.warnings),
                                                             {vertex, pixel}});
    });
    entry = code;
    return code;
}

const gfx::Slot* ShaderCode::slotOf(std::string_view name, const draw::Uniform& uniform) const {
    if (uniform.scalar != draw::Uniform::Scalar::Texture) return nullptr;
    const int set = name == mainTextureName || name == videoFrameName ? mainTextureSet : gameSamplerSet;
    for (const gfx::Slot& slot : program.reflection().slots)
        if (slot.set == set && slot.binding == int(uniform.offset)) return &slot;
    return nullptr;
}

Shader::Shader(std::shared_ptr<const ShaderCode> compiled, bool hasVertexCode) : code(std::move(compiled)) {
    program = code->program;
    values = code->values;
    movesVertices = hasVertexCode;
    for (const gfx::Slot& slot : program.reflection().slots)
        if (slot.set == int{gameSamplerSet}) textures.push_back({slot.binding, slot.element});
}

void Shader::setTexture(int binding, int element, std::shared_ptr<TextureBase> texture) {
    const auto found = std::ranges::find_if(
        textures, [&](const Sampled& sampled) { return sampled.binding == binding && sampled.element == element; });
    if (found == textures.end() || found->texture == texture) return;
    // It is kept until the painter has let go of it.
    const std::shared_ptr<TextureBase> old = std::exchange(found->texture, std::move(texture));
    texturesChanged(*this);
}

void Shader::takeValues(const Shader& old) {
    for (const auto& entry : code->uniforms) {
        const draw::Uniform& to = entry.second;
        const auto found =
            std::ranges::find_if(old.code->uniforms, [&](const auto& other) { return other.first == entry.first; });
        if (found == old.code->uniforms.end()) continue;
        const draw::Uniform& from = found->second;
        if (from.scalar != to.scalar || from.rows != to.rows || from.columns != to.columns) continue;
        if (const gfx::Slot* slot = code->slotOf(entry.first, to)) {
            const gfx::Slot& before = *old.code->slotOf(entry.first, from);
            if (slot->set != int{gameSamplerSet} || slot->textureKind != before.textureKind ||
                slot->shadow != before.shadow)
                continue;
            for (const Sampled& sampled : old.textures)
                if (sampled.binding == before.binding) setTexture(slot->binding, sampled.element, sampled.texture);
            continue;
        }
        for (std::size_t row = 0; row < std::size_t{std::min(from.elements, to.elements)} * to.columns; ++row) {
            const std::size_t at = from.offset + 16 * row, bytes = std::size_t{4} * to.rows;
            // One that still has its initial value takes the new one.
            if (std::memcmp(&old.values[at], &old.code->values[at], bytes) != 0)
                std::memcpy(&values[to.offset + 16 * row], &old.values[at], bytes);
        }
    }
}

void Shader::follow(const std::shared_ptr<Shader>& shader, const std::string& path, bool hasVertex, bool hasPixel) {
    files::reloadWhenSaved(filesystem::nameOf(path).value_or(path), shader, [=](Shader& old) {
        const filesystem::Contents file = filesystem::read(path);
        if (!file.isRead) fail("{}", file.bytes);
        auto [vertex, pixel] = old.code->texts;
        if (hasVertex) vertex.code = file.bytes;
        if (hasPixel) pixel.code = file.bytes;
        Shader fresh(ShaderCode::compile(vertex, pixel), old.movesVertices);
        fresh.takeValues(old);
        texturesChanged(old);
        fresh.drawing = old.drawing, fresh.version = old.version + 1;
        old = std::move(fresh);
        valuesChanged(old);
    });
}

}  // namespace corsac::love
