// The methods of the public handles, but for Program's.

#include "base/fail.hpp"
#include "gfx/format.hpp"
#include "gfx/state.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>

namespace corsac::gfx {

const TextureOptions& Texture::options() const {
    if (!data_) fail("gfx: the texture is a default-constructed handle; make one with createTexture");
    return data_->options;
}

Region Texture::whole(int level) const {
    const TextureOptions& texture = options();
    if (level < 0 || level >= texture.levels)
        fail("gfx: {} has no mip level {}; use 0 to {}", describe(texture), level, texture.levels - 1);
    const auto side = [&](int full) { return std::max(full >> level, 1); };
    return {.rect = {0, 0, side(texture.width), side(texture.height)},
            .level = level,
            .layers = texture.kind == TextureKind::Volume ? side(texture.layers) : texture.layers};
}

std::uint64_t Buffer::size() const { return data_ ? data_->size : 0; }
std::byte* Buffer::mapped() const { return data_ ? data_->mapped : nullptr; }

VertexLayout::VertexLayout(std::vector<VertexBuffer> buffers, std::vector<Attribute> attributes) {
    constexpr int maxStride = 2048;  // what every device takes
    if (buffers.size() > maxVertexBuffers)
        fail("gfx: a vertex layout has {} buffers; use at most {}", buffers.size(), maxVertexBuffers);
    for (const VertexBuffer& buffer : buffers)
        if (buffer.stride < 0 || buffer.stride > maxStride)
            fail("gfx: a vertex layout has a stride of {}; use 0 to {} bytes", buffer.stride, maxStride);

    VertexLayoutState layout{std::move(buffers), std::move(attributes)};
    std::ranges::sort(layout.attributes);
    int previous = -1;
    for (const auto& [location, type, components, offset, buffer] : layout.attributes) {
        if (location < 0 || location >= maxAttributes || location == std::exchange(previous, location))
            fail("gfx: a vertex layout has an attribute at location {}; give each its own, from 0 to {}", location,
                 maxAttributes - 1);
        if (components < 1 || components > 4)
            fail("gfx: the attribute at location {} has {} components; use 1 to 4", location, components);
        if (buffer < 0 || buffer >= int(layout.buffers.size()))
            fail("gfx: the attribute at location {} is in buffer {}, and its layout lists {}; add that buffer",
                 location, buffer, layout.buffers.size());
        const int size = bytesOf(type), stride = layout.buffers[buffer].stride, room = stride ? stride : maxStride;
        if (offset < 0 || offset > room - size * components)
            fail("gfx: the attribute at location {} takes {} bytes from offset {}, and a vertex has {}; correct the "
                 "offset or the stride",
                 location, size * components, offset, room);
        if (offset % size || stride % size)
            fail("gfx: the attribute at location {} has offset {} and stride {}; make both multiples of {}", location,
                 offset, stride, size);
        layout.ends[buffer] = std::max(layout.ends[buffer], offset + size * components);
        layout.alignments[buffer] = std::max(layout.alignments[buffer], size);
    }

    static std::mutex mutex;
    static std::set<VertexLayoutState> all;
    const std::lock_guard lock(mutex);
    if (!layout.attributes.empty()) data_ = &*all.insert(std::move(layout)).first;
}

std::span<const VertexBuffer> VertexLayout::buffers() const {
    return data_ ? data_->buffers : std::span<const VertexBuffer>();
}

std::span<const Attribute> VertexLayout::attributes() const {
    return data_ ? data_->attributes : std::span<const Attribute>();
}

Bindings::Bindings(std::vector<Binding> entries) {
    const auto place = [](const Binding& entry) { return std::pair(entry.binding, entry.element); };
    if (!std::ranges::is_sorted(entries, {}, place)) std::ranges::sort(entries, {}, place);
    if (const auto twice = std::ranges::adjacent_find(entries, {}, place); twice != entries.end())
        fail("gfx: binding {} is given twice; give each once", twice->binding);
    for (const Binding& entry : entries) {
        if (!entry.texture) continue;
        const std::array wraps{entry.sampler.wrapU, entry.sampler.wrapV, entry.sampler.wrapW};
        if (std::ranges::count(wraps, Wrap::Zero) && std::ranges::count(wraps, Wrap::One))
            fail("gfx: the sampler of binding {} has both Wrap::Zero and Wrap::One; choose one", entry.binding);
        if (!std::isfinite(entry.sampler.levelBias))
            fail("gfx: the sampler of binding {} has a levelBias of {}; use a finite number", entry.binding,
                 entry.sampler.levelBias);
    }
    data_ = std::make_shared<BindingsState>();
    data_->entries = std::move(entries);
}

}  // namespace corsac::gfx
