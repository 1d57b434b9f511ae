#pragma once

#include "frame/cube_map.hpp"
#include "frame/frame.hpp"
#include "gfx/commands.hpp"
#include "gfx/stream.hpp"

#include <list>

namespace corsac::render {

// The images behind light maps, the textures of materials, and the brush texture. Each is made when a frame first needs
// it.
class LookStore {
public:
    LookStore(gfx::DevicePtr device, gfx::Stream& stream) : device_(std::move(device)), stream_(stream) {}

    // Uploads what the frame needs. Call it once in a submission, outside a pass.
    void prepare(gfx::Commands& commands, const draw::Frame& frame);
    // With null, an empty handle.
    gfx::Texture cubeOf(const draw::CubeMap* map) const;
    // Empty until a frame needs it.
    const gfx::Texture& brush() const { return brush_; }
    const gfx::Texture& textureOf(const std::shared_ptr<const draw::MaterialTexture>& texture) const {
        return textures_.at(texture);
    }

private:
    struct Cube {
        gfx::Texture image;
        draw::Stamp holds = 0;
        int idleFrames = 0;
    };

    void upload(gfx::Commands& commands, const gfx::Texture& image, std::span<const std::array<float, 3>> texels);
    void addTextures(gfx::Commands& commands, const draw::Material& material);
    void addCube(gfx::Commands& commands, const draw::CubeMap& map);

    gfx::DevicePtr device_;
    gfx::Stream& stream_;
    std::list<Cube> cubes_;
    gfx::Texture brush_;
    std::map<std::shared_ptr<const draw::MaterialTexture>, gfx::Texture> textures_;
};

}  // namespace corsac::render
