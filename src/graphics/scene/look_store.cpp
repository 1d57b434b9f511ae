#include "scene/look_store.hpp"

#include "scene/brush.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>

namespace corsac::render {

namespace {

constexpr int idleFramesKept = 60;

gfx::TextureOptions optionsOf(int size, bool cube) {
    return {size, size, gfx::Format::Rgba16f, cube ? gfx::TextureKind::Cube : gfx::TextureKind::Array, cube ? 6 : 1};
}

bool needsBrush(const draw::Frame& frame) {
    for (std::size_t view = 0; view < frame.views.size(); ++view)
        if (frame.views[view].setup.lighting.sky || frame.effects[view].uses() & draw::useSoftness) return true;
    const auto readsIt = [](const draw::Shading& shading) { return shading.material && shading.material->readsBrush; };
    return std::ranges::any_of(frame.shadings, readsIt) || std::ranges::any_of(frame.parts, [](const draw::Part& part) {
               return part.geometry->uses & draw::useFringes;
           });
}

}  // namespace

void LookStore::prepare(gfx::Commands& commands, const draw::Frame& frame) {
    if (!brush_ && needsBrush(frame)) {
        static const std::vector<std::array<float, 3>> texels = makeBrush();
        gfx::Texture brush = device_->createTexture(optionsOf(brushSize, false));
        upload(commands, brush, texels);
        brush_ = std::move(brush);
    }

    std::erase_if(textures_, [](const auto& entry) { return entry.first.use_count() == 1; });
    for (const draw::Shading& shading : frame.shadings)
        if (shading.material) addTextures(commands, *shading.material);

    cubes_.remove_if([](Cube& cube) { return ++cube.idleFrames > idleFramesKept; });
    const auto isHeld = [&](const draw::CubeMap& map) {
        const auto found = std::ranges::find(cubes_, map.id, &Cube::holds);
        if (found != cubes_.end()) found->idleFrames = 0;
        return found != cubes_.end();
    };
    // All that are held are marked before any image is given to another map.
    for (const bool adds : {false, true})
        for (const draw::View& view : frame.views)
            for (const auto* map : {view.setup.lighting.sunMap.get(), view.setup.lighting.ambientMap.get()})
                if (map && !isHeld(*map) && adds) addCube(commands, *map);
}

void LookStore::addTextures(gfx::Commands& commands, const draw::Material& material) {
    for (const auto& texture : material.textures) {
        if (textures_.contains(texture)) continue;
        const gfx::Texture image = device_->createTexture(texture->options);
        commands.copy(stream_.copy(std::span(texture->texels)), image, image.whole());
        textures_[texture] = image;
    }
}

// A sky whose hour moves on has new maps in every frame, which take over the images of the last.
void LookStore::addCube(gfx::Commands& commands, const draw::CubeMap& map) {
    const gfx::TextureOptions options = optionsOf(map.size, true);
    const auto spare = std::ranges::find_if(
        cubes_, [&](const Cube& cube) { return cube.idleFrames && cube.image.options() == options; });
    Cube& cube = spare != cubes_.end() ? *spare : cubes_.emplace_back(Cube{device_->createTexture(options)});
    upload(commands, cube.image, map.texels);
    cube.holds = map.id;
    cube.idleFrames = 0;
}

void LookStore::upload(gfx::Commands& commands, const gfx::Texture& image,
                       std::span<const std::array<float, 3>> texels) {
    const gfx::Slice staged = stream_.allocate(texels.size() * sizeof(std::uint64_t));
    std::ranges::transform(texels, staged.as<std::uint64_t>(), [](const std::array<float, 3>& texel) {
        return glm::packHalf4x16({texel[0], texel[1], texel[2], 1});
    });
    commands.copy(staged, image, image.whole());
}

gfx::Texture LookStore::cubeOf(const draw::CubeMap* map) const {
    return map ? std::ranges::find(cubes_, map->id, &Cube::holds)->image : gfx::Texture();
}

}  // namespace corsac::render
