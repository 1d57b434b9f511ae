#include "passes/batch_slots.hpp"

#include "draw2d/texture_store.hpp"
#include "programs/programs.hpp"

#include <algorithm>
#include <bit>

namespace corsac::render {

namespace {

// SlotBlock of shaders/records.glsl.
struct SlotUniforms {
    struct alignas(16) Slot {
        std::array<float, 2> size, perTexel;
        std::uint32_t key;
    };

    gfx::Float4 unread;
    std::array<Slot, draw::maxBatchTextures> slots;
};

// lavapipe compiles a shader again for each new sequence of these among its textures.
auto traitsOf(const draw::Storage* storage) {
    return std::tuple(storage->format, storage->levels > 1, storage->mirrors,
                      std::has_single_bit(unsigned(storage->width)), std::has_single_bit(unsigned(storage->height)));
}

}  // namespace

// A GPU reads only the slot that it needs, so fewer pipelines matter more. lavapipe reads every one for every pixel.
std::uint32_t BatchSlots::countFor(std::size_t textures, const gfx::DeviceInfo& device) {
    if (textures <= 1) return 1;
    return device.software ? std::bit_ceil(std::uint32_t(textures)) : draw::maxBatchTextures;
}

const gfx::Bindings& BatchSlots::bindingsOf(std::span<draw::Storage* const> textures, std::uint32_t count, bool repeats,
                                            gfx::Stream& stream) {
    const auto inUse = std::span(textures_).first(std::min<std::size_t>(count, textures_.size()));
    const auto isBound = [&](const draw::Storage* texture) {
        return repeats == repeats_ && std::ranges::find(inUse, texture) != inUse.end();
    };
    if (bindings_ && std::ranges::all_of(textures, isBound)) return bindings_;
    textures_.assign(textures.begin(), textures.end());
    repeats_ = repeats;
    std::ranges::sort(textures_, {}, traitsOf);

    SlotUniforms uniforms{};
    std::vector<gfx::Binding> entries;
    entries.reserve(draw::maxBatchTextures + 1);
    for (std::size_t slot = 0; slot < draw::maxBatchTextures; ++slot) {
        // The last texture fills the slots that are left.
        draw::Storage* texture = textures_.empty() ? nullptr : textures_[std::min(slot, textures_.size() - 1)];
        entries.push_back(TextureStore::bindingOf(slot ? int(BindMoreTextures) : BindOwnTexture, texture, repeats));
        entries.back().element = slot ? int(slot) - 1 : 0;
        if (!texture) continue;
        const auto width = float(texture->width), height = float(texture->height);
        uniforms.slots[slot] = {{width, height}, {1 / width, 1 / height}, texture->key};
    }
    entries.push_back({BindSlots, stream.copy(std::as_bytes(std::span(&uniforms, 1)))});
    return bindings_ = std::move(entries);
}

}  // namespace corsac::render
