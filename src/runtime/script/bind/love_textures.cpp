// love.graphics' textures and shaders.

#include "love/textures/shader.hpp"
#include "love/textures/texture.hpp"
#include "script/boundary.hpp"

#include <algorithm>

extern "C" {
#include "script/c/love_textures.h"
}

using namespace corsac;
using namespace corsac::script;

struct corsac_love_texture {
    std::shared_ptr<love::Texture> shared;
};

struct corsac_love_shader {
    std::shared_ptr<love::Shader> shared;
};

int corsac_love_format_uses(const char* format, bool canvas, bool flag) {
    love::FormatUses uses;
    guarded([&] { uses = canvas ? love::canvasFormatUses(format, flag) : love::imageFormatUses(format, flag); });
    return int{uses.usable} + 2 * int{uses.filtered} + 4 * int{uses.srgb};
}

int corsac_love_texture_limits(int* limits) {
    return guarded([&] {
        const gfx::DeviceInfo& info = love::device().info();
        std::ranges::copy(std::array{info.maxSize, info.maxVolumeSize, info.maxLayers}, limits);
    });
}

corsac_love_texture* corsac_love_new_texture(const corsac_love_texture_options* options, const char* format) {
    return created([&] {
        const gfx::TextureOptions shape{.width = options->pixelWidth,
                                        .height = options->pixelHeight,
                                        .kind = gfx::TextureKind(options->kind),
                                        .layers = options->layers,
                                        .levels = options->levels,
                                        .samples = options->samples};
        const auto texture = options->canvas ? love::Texture::newCanvas(shape, format, options->readable)
                                             : love::Texture::newImage(shape, format, options->srgb);
        texture->width = options->width, texture->height = options->height, texture->dpiScale = options->dpiScale;
        texture->autoMipmaps = options->autoMipmaps;
        return corsac_love_texture{texture};
    });
}

void corsac_love_free_texture(corsac_love_texture* texture) { delete texture; }

void* corsac_love_texture_base(corsac_love_texture* texture) {
    return static_cast<love::TextureBase*>(texture->shared.get());
}

int corsac_love_texture_samples(corsac_love_texture* texture) { return texture->shared->samples(); }
bool corsac_love_texture_is_target(corsac_love_texture* texture) { return texture->shared->drawing.isTarget; }

int corsac_love_set_sampler(corsac_love_texture* texture, int minify, int magnify, int mipmaps, int wrapU, int wrapV,
                            int wrapW, int compare, int anisotropy, double levelBias) {
    gfx::Sampler sampler{Filter(minify),
                         Filter(magnify),
                         std::nullopt,
                         gfx::Wrap(wrapU),
                         gfx::Wrap(wrapV),
                         gfx::Wrap(wrapW),
                         std::nullopt,
                         static_cast<std::uint8_t>(anisotropy),
                         static_cast<float>(levelBias)};
    if (mipmaps >= 0) sampler.mipmaps = Filter(mipmaps);
    if (compare >= 0) sampler.compare = gfx::Compare(compare);
    if (std::exchange(texture->shared->sampler, sampler) == sampler) return 0;
    return guarded([&] { love::samplerChanged(*texture->shared); });
}

int corsac_love_write_texture(corsac_love_texture* texture, int level, int layer, int x, int y, int width, int height,
                              const uint8_t* texels, bool isFresh) {
    return guarded([&] { texture->shared->write({{x, y, width, height}, level, layer}, texels, isFresh); });
}

int corsac_love_read_texture(corsac_love_texture* texture, int level, int layer, int x, int y, int width, int height,
                             uint8_t* texels, size_t size) {
    return guarded([&] {
        love::readTexels(*texture->shared, {{x, y, width, height}, level, layer},
                         std::as_writable_bytes(std::span(texels, size)));
    });
}

int corsac_love_make_mipmaps(corsac_love_texture* texture) {
    return guarded([&] { love::makeMipmaps(*texture->shared); });
}

int corsac_love_follow_texture(corsac_love_texture* texture, const char* path) {
    return guarded([&] { love::Texture::follow(texture->shared, path); });
}

corsac_love_shader* corsac_love_new_shader(const char* vertexDialect, const char* vertexCode, const char* pixelDialect,
                                           const char* pixelCode, bool hasVertexCode) {
    return created([&] {
        const auto code = love::ShaderCode::compile({vertexDialect, vertexCode}, {pixelDialect, pixelCode});
        return corsac_love_shader{std::make_shared<love::Shader>(code, hasVertexCode)};
    });
}

void corsac_love_free_shader(corsac_love_shader* shader) { delete shader; }
void* corsac_love_shader_base(corsac_love_shader* shader) {
    return static_cast<love::ShaderBase*>(shader->shared.get());
}

uint8_t* corsac_love_shader_values(corsac_love_shader* shader) {
    return reinterpret_cast<uint8_t*>(shader->shared->values.data());
}

const char* corsac_love_shader_warnings(corsac_love_shader* shader) { return shader->shared->code->warnings.c_str(); }

bool corsac_love_shader_uniform(corsac_love_shader* shader, size_t index, corsac_love_uniform* uniform) {
    const love::ShaderCode& code = *shader->shared->code;
    if (index >= code.uniforms.size()) return false;
    const auto& [name, found] = code.uniforms[index];
    *uniform = {
        name.c_str(), int(found.scalar), int(found.rows), int(found.columns), int(found.elements), int(found.offset), 0,
        false};
    if (const gfx::Slot* slot = code.slotOf(name, found))
        uniform->textureKind = int(slot->textureKind), uniform->shadow = slot->shadow;
    return true;
}

int corsac_love_follow_shader(corsac_love_shader* shader, const char* path, bool hasVertex, bool hasPixel) {
    return guarded([&] { love::Shader::follow(shader->shared, path, hasVertex, hasPixel); });
}

const int* corsac_love_shader_version(corsac_love_shader* shader) { return &shader->shared->version; }

void corsac_love_shader_changed(corsac_love_shader* shader) { love::valuesChanged(*shader->shared); }

void corsac_love_send_texture(corsac_love_shader* shader, int binding, int element, corsac_love_texture* texture) {
    shader->shared->setTexture(binding, element, texture->shared);
}
