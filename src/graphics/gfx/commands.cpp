// Steps, copies and timestamps. commands_draw.cpp has what runs shaders.

#include "gfx/commands.hpp"

#include "base/fail.hpp"
#include "gfx/checks.hpp"

#include <algorithm>

namespace corsac::gfx {

using std::uint32_t, std::uint64_t;

void Commands::requirePass(const char* doing, bool open) const {
    if (inPass_ != open)
        fail("gfx: cannot {} {} a pass; call {} first", doing, open ? "outside" : "inside",
             open ? "beginPass" : "endPass");
}

void Commands::startStep(bool runsShaders) {
    list_.steps.push_back({uint32_t(list_.commands.size()), uint32_t(list_.uses.size()), runsShaders});
    stepStamp_ = newStamp();
    if (runsShaders) current_ = {};
}

void Commands::use(const Texture& texture, Access access, const Region& region, bool overwrites) {
    const Region whole = texture.whole();
    const bool replaces =
        overwrites && texture.options().levels == 1 && region.rect == whole.rect && region.layers == whole.layers;
    list_.uses.push_back({texture.data(), true, access, replaces, Extent::of(region)});
}

void Commands::use(const Buffer& buffer, Access access, uint64_t first, uint64_t end) {
    list_.uses.push_back({buffer.data(), false, access, false, Extent::ofBytes(first, end)});
}

void Commands::copy(const Buffer& from, const Buffer& to, std::span<const BufferCopy> ranges) {
    requirePass("copy", false);
    if (ranges.empty()) return;
    BufferCopy low{UINT64_MAX, UINT64_MAX}, high{};
    for (const auto& [source, destination, bytes] : ranges) {
        if (bytes == 0 || bytes > std::min(from.size(), to.size()) || source > from.size() - bytes ||
            destination > to.size() - bytes)
            fail("gfx: cannot copy {} bytes from byte {} of {} to byte {} of {}; keep a copy inside, and not empty",
                 bytes, source, from.size(), destination, to.size());
        if (from == to && source < destination + bytes && destination < source + bytes)
            fail("gfx: a copy of {} bytes from {} to {} overlaps itself; go through another buffer", bytes, source,
                 destination);
        low = {std::min(low.from, source), std::min(low.to, destination)};
        high = {std::max(high.from, source + bytes), std::max(high.to, destination + bytes)};
    }
    startStep(false);
    use(from, Access::CopyFrom, low.from, high.from);
    use(to, Access::CopyTo, low.to, high.to);
    list_.commands.emplace_back(command::CopyBuffer{from.data().get(), to.data().get(), uint32_t(list_.copies.size()),
                                                    uint32_t(ranges.size())});
    list_.copies.insert(list_.copies.end(), ranges.begin(), ranges.end());
}

void Commands::copy(const Slice& from, const Slice& to) {
    checkSlice("a copy", to, 1, from.size);
    copy(from.buffer, to.buffer, std::array{BufferCopy{from.offset, to.offset, from.size}});
}

void Commands::copy(const Slice& from, const Texture& to, const Region& region, int rowTexels) {
    copyTexels(true, to, region, from, rowTexels);
}

void Commands::copy(const Texture& from, const Region& region, const Slice& to, int rowTexels) {
    copyTexels(false, from, region, to, rowTexels);
}

void Commands::copyTexels(bool toTexture, const Texture& texture, const Region& region, const Slice& slice,
                          int rowTexels) {
    requirePass("copy", false);
    const uint64_t bytes = checkTexels(texture, region, toTexture, rowTexels);
    TextureState& state = *texture.data();
    const FormatInfo& format = infoOf(state.options.format);
    BufferState& buffer = checkSlice("a copy's texels", slice, format.depth ? 4 : format.bytes, bytes);

    startStep(false);
    use(texture, toTexture ? Access::CopyTo : Access::CopyFrom, region, toTexture);
    use(slice.buffer, toTexture ? Access::CopyFrom : Access::CopyTo, slice.offset, slice.offset + bytes);
    list_.commands.emplace_back(
        command::CopyTexels{toTexture, &state, region, &buffer, slice.offset, uint32_t(rowTexels)});
}

void Commands::copy(const Texture& from, const Region& source, const Texture& to, const Region& destination,
                    std::optional<Filter> scaling) {
    requirePass("copy", false);
    TextureState &a = checkRegion(from, source, false), &b = checkRegion(to, destination, true);
    const auto refuse = [&](std::string_view remedy) {
        fail("gfx: cannot copy from {} to {}; {}", describe(a.options), describe(b.options), remedy);
    };
    const bool volume = a.options.kind == TextureKind::Volume;
    if (volume != (b.options.kind == TextureKind::Volume) && (scaling || source.layers > 1))
        refuse("copy one slice at a time between a volume and another kind, with no scaling");
    if (source.layers != destination.layers && !(volume && scaling)) refuse("give both regions as many layers");
    if (from == to && Extent::of(source).overlaps(Extent::of(destination))) refuse("keep the two regions apart");
    if (scaling) {
        const FormatSupport& support = device_->info().supportOf(a.options.format);
        if (!support.scaled || !device_->info().supportOf(b.options.format).scaled ||
            (scaling == Filter::Linear && !support.filtered) ||
            infoOf(a.options.format).scalar != infoOf(b.options.format).scalar)
            refuse("this device cannot scale between those formats with that filter, so draw one into the other");
    } else if (a.options.format != b.options.format || source.rect.width != destination.rect.width ||
               source.rect.height != destination.rect.height) {
        refuse("give them one format and one size, or pass a filter to scale with");
    }
    startStep(false);
    use(from, Access::CopyFrom, source, false);
    use(to, Access::CopyTo, destination, true);
    list_.commands.emplace_back(command::CopyTexture{&a, &b, source, destination, scaling});
}

void Commands::makeMipmaps(const Texture& texture) {
    const Filter filter = device_->info().supportOf(texture.format()).filtered ? Filter::Linear : Filter::Nearest;
    for (int level = 1; level < texture.options().levels; ++level)
        copy(texture, texture.whole(level - 1), texture, texture.whole(level), filter);
}

void Commands::clear(const Texture& texture) {
    requirePass("clear a texture", false);
    if (infoOf(texture.format()).block > 1 || !texture.data()->copiesTo)
        fail("gfx: {} cannot be cleared; write over it", describe(texture.options()));
    startStep(false);
    list_.uses.push_back({texture.data(), true, Access::CopyTo, true});
    list_.commands.emplace_back(command::ClearTexture{texture.data().get()});
}

uint32_t Commands::timestamp() {
    if (!list_.timings) list_.timings = std::make_shared<Timings>();
    if (!inPass_) startStep(false);
    const auto index = uint32_t(list_.timings->cpuMs.size());
    list_.timings->cpuMs.push_back(0);
    list_.commands.emplace_back(command::Timestamp{index});
    return index;
}

CommandList& Commands::finish() {
    if (inPass_) endPass();
    findBarriers(list_);
    return list_;
}

void Commands::reset() {
    list_.clear();
    listStamp_ = newStamp();
    inPass_ = false;
}

}  // namespace corsac::gfx
