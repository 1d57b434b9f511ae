#include "render/look_store.hpp"

#include "draw/terrain.hpp"
#include "render/brush.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>

namespace corsac::render {

namespace {

constexpr int idleFramesKept = 60;

gpu::ImageSpec specOf(int size, bool cube) {
    return {.width = std::uint32_t(size),
            .height = std::uint32_t(size),
            .format = VK_FORMAT_R16G16B16A16_SFLOAT,
            .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
            .layers = cube ? 6U : 2U,
            .cube = cube};
}

bool needsBrush(const draw::Frame& frame) {
    for (std::size_t view = 0; view < frame.views.size(); ++view)
        if (frame.views[view].setup.lighting.sky || frame.effects[view].uses() & draw::useSoftness) return true;
    return std::ranges::any_of(frame.parts, [](const draw::Part& part) {
        return part.geometry->uses & (draw::useFringes | draw::useTerrain);
    });
}

}  // namespace

void LookStore::prepare(VkCommandBuffer commands, const draw::Frame& frame) {
    if (!noCube_) {
        noCube_ = {device_, specOf(1, true)};
        noCube_.transition(commands, VK_IMAGE_LAYOUT_GENERAL);
    }
    if (!brush_ && needsBrush(frame)) {
        static const std::vector<std::array<float, 3>> texels = [] {
            std::vector<std::array<float, 3>> layers = makeBrush();
            std::ranges::copy(makeStrokeMap(), std::back_inserter(layers));
            return layers;
        }();
        gpu::Image brush(device_, specOf(brushSize, false));
        upload(commands, brush, texels);
        brush_ = std::move(brush);
    }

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

// A sky whose hour moves on has new maps in every frame, which take over the images of the last.
void LookStore::addCube(VkCommandBuffer commands, const draw::CubeMap& map) {
    const gpu::ImageSpec spec = specOf(map.size, true);
    const auto spare =
        std::ranges::find_if(cubes_, [&](const Cube& cube) { return cube.idleFrames && cube.image.spec() == spec; });
    Cube& cube = spare != cubes_.end() ? *spare : cubes_.emplace_back(Cube{{device_, spec}});
    upload(commands, cube.image, map.texels);
    cube.holds = map.id;
    cube.idleFrames = 0;
}

void LookStore::upload(VkCommandBuffer commands, gpu::Image& image, std::span<const std::array<float, 3>> texels) {
    const gpu::Slice staged = stream_.allocate(texels.size() * sizeof(std::uint64_t));
    std::ranges::transform(texels, staged.as<std::uint64_t>(), [](const std::array<float, 3>& texel) {
        return glm::packHalf4x16({texel[0], texel[1], texel[2], 1});
    });
    const VkBufferImageCopy copy{.bufferOffset = staged.offset,
                                 .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, image.spec().layers},
                                 .imageExtent = {image.spec().width, image.spec().height, 1}};
    image.discard();
    image.transition(commands, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vkCmdCopyBufferToImage(commands, staged.buffer, image.handle(), image.layout(), 1, &copy);
    image.transition(commands, VK_IMAGE_LAYOUT_GENERAL);
}

VkImageView LookStore::cubeView(const draw::CubeMap* map) {
    return map ? std::ranges::find(cubes_, map->id, &Cube::holds)->image.view() : noCube_.view();
}

}  // namespace corsac::render
