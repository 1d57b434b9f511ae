#include "api/asset_steps.hpp"

#include "api/reload.hpp"
#include "base/fail.hpp"
#include "files/reload.hpp"
#include "glsl/compile.hpp"

#include <algorithm>

namespace corsac {

namespace {

constexpr const char* setCall = "shader:set";

// Later shapes start a new batch, which reads the shader again.
void changed(const draw::ShaderState& shader) {
    if (const auto owner = std::static_pointer_cast<Draw::Impl>(shader.owner.lock()))
        owner->recorder.context.shaderChanged(shader);
}

Shader compiled(Assets::Impl& assets, const char* call, const std::string& path, std::string_view text,
                const ShaderOptions& options) {
    if (options.reach) draw::requireNotNegative(call, "reach", *options.reach);
    Draw::Impl& draw = assets.draw(call);
    const auto program = std::make_shared<const draw::Program>(glsl::compile(path, text));
    return Shader(std::make_shared<draw::ShaderState>(draw::ShaderState{program, path, options, draw.weak_from_this(),
                                                                        draw.recorder.context.id(),
                                                                        std::vector<std::byte>(program->blockBytes)}));
}

}  // namespace

Shader Assets::shaderFromString(std::string_view source) { return shaderFromString(source, {}); }

Shader Assets::shaderFromString(std::string_view source, const ShaderOptions& options) {
    // The name has no folder, so includes start from the game's.
    return compiled(*impl_, "assets:shaderFromString", "(string)", source, options);
}

Shader Assets::shader(const std::string& path) { return shader(path, {}); }

Shader Assets::shader(const std::string& path, const ShaderOptions& options) {
    auto& shaders = impl_->shaders;
    const auto fits = [&](const Shader& shader) { return shader.data()->options == options; };
    if (const std::optional<Shader> found = api::findAmong(shaders, path, fits)) return *found;

    const files::Parts parts(path);
    const Shader shader = compiled(*impl_, "assets:shader", path, readAsset("shader", path), options);
    api::followShader(shader);
    return shaders.emplace(path, shader)->second;
}

void Draw::setShader(const Shader& shader) {
    constexpr const char* call = "draw:setShader";
    if (draw::requireLive(call, shader.data().get()).ownerId != impl_->recorder.context.id())
        fail("{}: the shader '{}' belongs to another Draw; load it with this Draw's assets", call, shader.data()->path);
    if (shader.data()->program->fragment.empty())
        fail("{}: the shader '{}' has only a post function; pass it to setPost", call, shader.data()->path);
    impl_->recorder.context.setShader(shader.data());
}

void Draw::clearShader() { impl_->recorder.context.setShader(nullptr); }

Shader::operator bool() const { return data_ && data_->program; }

bool Shader::has(std::string_view name) const {
    return draw::requireLive("shader:has", data_.get()).program->uniforms.contains(name);
}

void Shader::set(std::string_view name, std::span<const double> numbers) {
    if (draw::requireLive(setCall, data_.get()).set(name, numbers)) changed(*data_);
}

void Shader::set(std::string_view name, std::initializer_list<double> numbers) { set(name, std::span(numbers)); }
void Shader::set(std::string_view name, double number) { set(name, std::span(&number, 1)); }
void Shader::set(std::string_view name, const Vec2& vector) { set(name, {vector.x, vector.y}); }
void Shader::set(std::string_view name, const Vec3& vector) { set(name, {vector.x, vector.y, vector.z}); }

void Shader::set(std::string_view name, const Color& color) {
    const std::array channels{color.r, color.g, color.b, color.a};
    set(name, std::span(channels).first(draw::requireLive(setCall, data_.get()).uniform(name).rows == 3 ? 3 : 4));
}

void Shader::set(std::string_view name, const Mat4& matrix) {
    std::array<double, 16> numbers{};
    std::ranges::copy(matrix.m, numbers.begin());
    set(name, numbers);
}

void Shader::set(std::string_view name, const Image& image) {
    draw::ShaderState& shader = draw::requireLive(setCall, data_.get());
    const draw::Surface& surface = *draw::requireLive(setCall, image.data().get()).surface;
    if (surface.ownerId != shader.ownerId)
        fail("{}: {} belongs to another Draw; load it with the shader's assets", setCall, describe(surface));
    if (shader.set(name, image.data())) changed(shader);
}

Shader Shader::copy() const {
    Shader made(std::make_shared<draw::ShaderState>(draw::requireLive("shader:copy", data_.get())));
    made.data_->usedIn = 0;
    api::followShader(made);
    return made;
}

void Shader::release() {
    if (!*this) return;
    data_->program.reset();
    data_->textures.clear();
    changed(*data_);
}

}  // namespace corsac
