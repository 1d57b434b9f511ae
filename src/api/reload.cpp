#include "api/reload.hpp"

#include "api/asset_steps.hpp"
#include "api/texel_textures.hpp"
#include "base/fail.hpp"
#include "base/settings.hpp"
#include "files/reload.hpp"
#include "frame/cube_map.hpp"
#include "frame/post.hpp"
#include "glsl/compile.hpp"

#include <algorithm>
#include <cstring>

namespace corsac::api {

namespace {

// Every image of a file's texture, the whole one included.
std::vector<std::weak_ptr<draw::Image>> fileImages;

void resize(draw::Image& image, int width, int height) {
    const bool centered = image.origin == Vec2{image.width / 2.0, image.height / 2.0};
    const bool whole = image.width == image.surface->width && image.height == image.surface->height;
    image.x = std::min(image.x, width - 1);
    image.y = std::min(image.y, height - 1);
    image.width = whole ? width : std::min(image.width, width - image.x);
    image.height = whole ? height : std::min(image.height, height - image.y);
    if (centered) image.origin = {image.width / 2.0, image.height / 2.0};
}

void reloadImage(draw::Surface& surface) {
    constexpr const char* call = "assets:image";
    const auto draw = std::static_pointer_cast<Draw::Impl>(surface.owner.lock());
    if (!draw || !surface.storage) return;
    const TextureSource source = TextureSource::ofFile(surface.path, surface.options, draw->renderer.maxTextureSize());
    const formats::Texels& pixels = source.texels;
    // Tiles and uniforms may hold it as what it was.
    if (source.isPlain() != surface.isPlain || pixels.kind != surface.storage->kind)
        fail("{}: '{}' has become another kind of texture; start the game again to see it", call, surface.path);
    const Texture fresh = textureOf(*draw, call, source);
    for (const std::weak_ptr<draw::Image>& weak : fileImages)
        if (const auto image = weak.lock(); image && image->surface.get() == &surface)
            resize(*image, pixels.width, pixels.height);
    surface.width = pixels.width;
    surface.height = pixels.height;
    surface.storage = fresh.data()->surface->storage;
    surface.opaque = fresh.data()->surface->opaque;
    draw->textureChanged(surface);
}

void reloadShader(draw::ShaderState& shader) {
    const auto draw = std::static_pointer_cast<Draw::Impl>(shader.owner.lock());
    if (!draw || !shader.program) return;
    const draw::Program& old = *shader.program;
    const std::string text = old.isString ? old.text : readAsset(shader.noun(), shader.path);
    auto program = std::make_shared<const draw::Program>(
        glsl::compile({shader.path, text, old.isMaterial, old.features, old.isString}));
    // It may be selected, and that is checked only when it is.
    const bool lostPost = old.hasPost && !program->hasPost;
    if (lostPost || (old.drawsShapes() && !program->drawsShapes()))
        fail("assets:shader: {}: it no longer defines {}, which the game may be using; keep one, even if it is empty",
             shader.path, lostPost ? "post" : "vertex or surface");

    changeProgram(shader, std::move(program));
    draw->shaderChanged(shader);
}

}  // namespace

void changeProgram(draw::ShaderState& shader, std::shared_ptr<const draw::Program> program) {
    const draw::Program& old = *shader.program;
    std::vector<std::byte> values(program->blockBytes);
    std::map<draw::uint, std::shared_ptr<draw::Image>> textures;
    for (const auto& [name, to] : program->uniforms) {
        const auto found = old.uniforms.find(name);
        if (found == old.uniforms.end()) continue;
        const draw::Uniform& from = found->second;
        if (from.scalar != to.scalar || from.rows != to.rows || from.columns != to.columns ||
            from.textureKind != to.textureKind)
            continue;
        if (const auto texture = shader.textures.find(from.offset); texture != shader.textures.end())
            textures[to.offset] = texture->second;
        if (to.scalar == draw::Uniform::Scalar::Texture) continue;
        for (std::size_t i = 0; i < std::size_t{std::min(from.elements, to.elements)} * to.columns; ++i)
            std::memcpy(&values[to.offset + 16 * i], &shader.values[from.offset + 16 * i], std::size_t{4} * to.rows);
    }
    shader.program = std::move(program);
    shader.values = std::move(values);
    shader.textures = std::move(textures);
    shader.usedIn = 0;
}

void followImage(const Texture& texture) {
    followRegion(texture.data());
    files::reloadWhenSaved(texture.data()->surface->path, texture.data()->surface, reloadImage);
}

void followRegion(const std::shared_ptr<draw::Image>& region) {
    if (!settings().watch || region->surface->path.empty()) return;
    if (fileImages.size() == fileImages.capacity()) {
        std::erase_if(fileImages, [](const std::weak_ptr<draw::Image>& image) { return image.expired(); });
        fileImages.reserve(2 * fileImages.size());
    }
    fileImages.push_back(region);
}

void followShader(const Shader& shader) {
    const draw::Program& program = *shader.data()->program;
    if (!program.isString) return files::reloadWhenSaved(shader.data()->path, shader.data(), reloadShader);
    for (const auto& [path, text] : program.includes) files::reloadWhenSaved(path, shader.data(), reloadShader);
}

// The renderer knows a map by its id, which the new one brings.
void followLightMap(const LightMap& map, const std::string& path, std::function<LightMap()> load) {
    files::reloadWhenSaved(path, std::const_pointer_cast<draw::CubeMap>(map.data()),
                           [load = std::move(load)](draw::CubeMap& cube) { cube = *load().data(); });
}

void followLut(const Lut& lut, std::weak_ptr<Draw::Impl> owner,
               std::function<std::shared_ptr<const draw::ColorTable>()> load) {
    const auto reload = [owner = std::move(owner), load = std::move(load)](Lut::State& state) {
        if (!state.table) return;
        const auto old = std::exchange(state.table, load());
        if (const auto draw = owner.lock()) draw->recorder.post.replaceTable(*old, state.table);
    };
    files::reloadWhenSaved(lut.data()->path, lut.data(), reload);
}

}  // namespace corsac::api
