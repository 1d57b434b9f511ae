#include "api/asset_steps.hpp"

#include "api/material_values.hpp"
#include "api/reload.hpp"
#include "base/fail.hpp"
#include "files/reload.hpp"
#include "glsl/compile.hpp"

#include <algorithm>

namespace corsac {

namespace {

constexpr const char* setCall = "shader:set";

// Later shapes read the shader again.
void changed(const draw::ShaderState& shader) {
    if (const auto owner = std::static_pointer_cast<Draw::Impl>(shader.owner.lock())) owner->shaderChanged(shader);
}

// These two give a material if there is a `material`, and otherwise a shader.
std::shared_ptr<draw::ShaderState> compiled(Assets::Impl& assets, draw::Source source, const ShaderOptions& options,
                                            const std::optional<MaterialOptions>& material = {}) {
    source.isMaterial = material.has_value();
    const char* call = source.call();
    if (options.reach) draw::requireNotNegative(call, "reach", *options.reach);
    Draw::Impl& draw = assets.draw(call);
    auto made = std::make_shared<draw::ShaderState>(
        draw::ShaderState{nullptr, source.path, options, draw.weak_from_this(), draw.recorder.context.id(), &draw});
    if (material) {
        made->materialOptions = material;
        made->material = std::make_shared<draw::Material>(draw::Material{.cull = material->cull,
                                                                         .depthTest = material->depthTest,
                                                                         .depthWrite = material->depthWrite,
                                                                         .castsShadows = material->castsShadows});
        for (const auto& [name, on] : material->features) source.features.push_back(name);
    }
    made->program = std::make_shared<const draw::Program>(glsl::compile(std::move(source)));
    made->values.resize(made->program->blockBytes);
    if (material)
        for (const auto& [name, on] : material->features) made->setFeature(name, on);
    return made;
}

std::shared_ptr<draw::ShaderState> load(Assets::Impl& assets, const std::string& path, const ShaderOptions& options,
                                        const std::optional<MaterialOptions>& material) {
    const auto fits = [&](const Shader& shader) {
        return shader.data()->options == options && shader.data()->materialOptions == material;
    };
    if (const std::optional<Shader> found = api::findAmong(assets.shaders, path, fits)) return found->data();

    const files::Parts parts(path);
    const Shader shader(compiled(assets, {path, readAsset(material ? "material" : "shader", path)}, options, material));
    api::followShader(shader);
    return assets.shaders.emplace(path, shader)->second.data();
}

}  // namespace

Shader Assets::shaderFromString(std::string_view source) { return shaderFromString(source, {}); }

Shader Assets::shaderFromString(std::string_view source, const ShaderOptions& options) {
    // The name has no folder, so includes start from the game's.
    Shader shader(compiled(*impl_, {.path = "(string)", .text = std::string(source), .isString = true}, options));
    api::followShader(shader);
    return shader;
}

Shader Assets::shader(const std::string& path) { return shader(path, {}); }

Shader Assets::shader(const std::string& path, const ShaderOptions& options) {
    return Shader(load(*impl_, path, options, std::nullopt));
}

template <class>
Material Assets::material(const std::string& path) {
    return material(path, {});
}
template Material Assets::material<>(const std::string& path);

Material Assets::material(const std::string& path, const MaterialOptions& options) {
    return Material(load(*impl_, path, {options.reach, options.opaque}, options));
}

void Draw::setShader(const Shader& shader) {
    constexpr const char* call = "draw:setShader";
    const draw::ShaderState& state = draw::requireLive(call, shader.data().get());
    if (state.material) fail("{}: '{}' is a material; pass it to setMaterial", call, state.path);
    recorder_->context.requireOwn(call, shader.data().get());
    if (!state.program->drawsShapes())
        fail("{}: the shader '{}' has only a post function; pass it to setPost", call, state.path);
    recorder_->context.setShader(shader.data());
}

void Draw::clearShader() { recorder_->context.setShader(nullptr); }

void Draw::setMaterial(const Material& material) {
    constexpr const char* call = "draw:setMaterial";
    if (draw::requireLive(call, material.data().get()).hasCode)
        recorder_->context.requireOwn(call, material.data().get());
    recorder_->context.setMaterial(material.data());
}

void Draw::clearMaterial() { recorder_->context.setMaterial(nullptr); }

void Material::setFeature(std::string_view name, bool on) {
    if (draw::requireLive("material:setFeature", data().get()).setFeature(name, on)) changed(*data());
}

Material Material::copy() const { return Material(Shader::copy().data()); }

Shader::operator bool() const { return data_ && data_->program; }

bool Shader::has(std::string_view name) const {
    return draw::requireLive("shader:has", data_.get()).program->uniforms.contains(name);
}

void Shader::set(std::string_view name, std::span<const double> numbers) {
    if (draw::requireLive(setCall, data_.get()).material && api::setMaterialValue(*data_, name, numbers)) return;
    const std::span<const std::byte> written = data_->set(name, numbers);
    if (written.empty() || data_->owner.expired()) return;
    Draw::Impl& owner = *static_cast<Draw::Impl*>(data_->ownerAddress);
    owner.recorder.context.batcher().valuesChanged(*data_, written);
    if (owner.keepsCalls) (*owner.current)->context.shaderChanged(*data_);
}

void Shader::set(std::string_view name, std::initializer_list<double> numbers) { set(name, std::span(numbers)); }
void Shader::set(std::string_view name, double number) { set(name, std::span(&number, 1)); }
void Shader::set(std::string_view name, const Vec2& vector) { set(name, {vector.x, vector.y}); }
void Shader::set(std::string_view name, const Vec3& vector) { set(name, {vector.x, vector.y, vector.z}); }

void Shader::set(std::string_view name, const Color& color) {
    const std::array channels{color.r, color.g, color.b, color.a};
    if (api::setMaterialValue(draw::requireLive(setCall, data_.get()), name, channels)) return;
    set(name, std::span(channels).first(data_->uniform(name).rows == 3 ? 3 : 4));
}

void Shader::set(std::string_view name, const Mat4& matrix) {
    std::array<double, 16> numbers{};
    std::ranges::copy(matrix.m, numbers.begin());
    set(name, numbers);
}

void Shader::set(std::string_view name, const Image& image) {
    draw::ShaderState& shader = draw::requireLive(setCall, data_.get());
    if (api::setMaterialValue(shader, name, image)) return;
    const draw::Surface& surface = *draw::requireLive(setCall, image.data().get()).surface;
    if (surface.ownerId != shader.ownerId)
        fail("{}: {} belongs to another Draw; load it with the shader's assets", setCall, describe(surface));
    if (shader.set(name, image.data())) changed(shader);
}

Shader Shader::copy() const {
    Shader made(std::make_shared<draw::ShaderState>(draw::requireLive("shader:copy", data_.get())));
    made.data_->usedIn = 0;
    if (auto& standard = made.data_->standard) standard = std::make_shared<draw::StandardValues>(*standard);
    if (data_->hasCode) api::followShader(made);
    return made;
}

void Shader::release() {
    if (!*this) return;
    data_->program.reset();
    data_->textures.clear();
    data_->standard.reset();
    changed(*data_);
}

}  // namespace corsac
