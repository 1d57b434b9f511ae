#pragma once

#include "gfx/device.hpp"

namespace corsac::gfx {

// Textures whose contents last no longer than a frame, such as depth buffers and shadow maps. One that goes unused is
// given back.
class TexturePool {
public:
    explicit TexturePool(DevicePtr device) : device_(std::move(device)) {}

    // The same texture for the same arguments. `role` keeps apart those that are needed at the same time. It must not
    // be used after the frame, since a texture of another size may take over its memory.
    Texture get(const TextureOptions& options, int role = 0);
    void endFrame();
    void clear() { entries_.clear(); }

private:
    struct Entry {
        Texture texture;
        int role = 0;
        int idleFrames = 0;
    };

    DevicePtr device_;
    std::vector<Entry> entries_;
};

}  // namespace corsac::gfx
