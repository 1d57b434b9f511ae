#pragma once

#include "frame/image.hpp"
#include "gfx/stream.hpp"

#include <corsac/gfx.hpp>

namespace corsac::render {

// Puts the textures of a mixed batch of quads into the slots that its stages declare. It lasts for one frame, and gives
// the same bindings for as long as they will do.
class BatchSlots {
public:
    // The number of slots for a pipeline that is to read that many textures.
    static std::uint32_t countFor(std::size_t textures, const gfx::DeviceInfo& device);

    // The textures will be among the first `count` slots.
    const gfx::Bindings& bindingsOf(std::span<draw::Storage* const> textures, std::uint32_t count, bool repeats,
                                    gfx::Stream& stream);
    // Call it when a pass starts, which may draw into one of them.
    void forgetTextures() {
        if (!textures_.empty()) bindings_ = {};
    }

private:
    std::vector<draw::Storage*> textures_;
    bool repeats_ = false;
    gfx::Bindings bindings_;
};

}  // namespace corsac::render
