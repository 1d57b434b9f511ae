#include "love/textures/shader.hpp"

#include "base/fail.hpp"
#include "glsl/opengl.hpp"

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

// Most shaders have the default vertex stage, so the last stage of each kind is kept.
const glsl::OpenGlStage& compiledStage(bool isVertex, const StageText& text) {
    static std::array<std::pair<StageText, std::shared_ptr<const glsl::OpenGlStage>>, 2> kept;
    auto& last = kept[isVertex];
    if (last.second && last.first == text) return *last.second;
    const std::string prelude = fmt::format("{}\n{}\n{}", shaderPrelude("builtins.glsl"),
                                            shaderPrelude(isVertex ? "vertex.glsl" : "pixel.glsl"), text.dialect);
    auto stage =
        blaming(isVertex ? "vertex" : "pixel", [&] { return glsl::compileOpenGlStage(isVertex, prelude, text.code); });
    last = {text, std::move(stage)};
    return *last.second;
}

}  // namespace

// Libraries make one text again for each object that uses it. Those shaders then share their pipelines too.
std::shared_ptr<const ShaderCode> ShaderCode::compile(const StageText& vertex, const StageText& pixel) {
    static std::map<std::pair<StageText, StageText>, std::weak_ptr<const ShaderCode>> known;
    std::erase_if(known, [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<const ShaderCode>& entry = known[{vertex, pixel}];
    if (!entry.expired()) return entry.lock();

    const glsl::OpenGlStage &first = compiledStage(true, vertex), &second = compiledStage(false, pixel);
    const glsl::OpenGlPlaces places{firstGameLocation,
                                    firstGameLocation,
                                    gameSamplerSet,
                                    gameUniformSet,
                                    {{mainTextureName, mainTextureSet}, {videoFrameName, mainTextureSet}},
                                    maxGameUniformBytes};
    auto code = blaming("both", [&] {
        glsl::OpenGlProgram linked = glsl::linkOpenGl(first, second, places);
        return std::make_shared<const ShaderCode>(ShaderCode{gfx::Program({"shader", linked.vertex, linked.fragment}),
                                                             {linked.uniforms.begin(), linked.uniforms.end()},
                                                             std::move(linked.values),
                                                             std::move(linked.warnings)});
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

}  // namespace corsac::love
