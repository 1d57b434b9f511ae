#include "gfx/uploads.hpp"

namespace corsac::gfx {

using std::uint32_t, std::uint64_t;

void Uploads::add(Write write, uint32_t place) {
    if (place == 0) earlyBytes_ += sizeof write + write.bytes.size();
    writes_.emplace(place, std::move(write));
}

void Uploads::write(const Buffer& buffer, uint64_t offset, std::span<const std::byte> bytes, uint32_t place) {
    if (const auto after = writes_.upper_bound(place); after != writes_.begin()) {
        auto& [lastPlace, last] = *std::prev(after);
        if (lastPlace == place && last.buffer == buffer && last.offset + last.bytes.size() == offset) {
            last.bytes.insert(last.bytes.end(), bytes.begin(), bytes.end());
            if (place == 0) earlyBytes_ += bytes.size();
            return;
        }
    }
    add({.buffer = buffer, .offset = offset, .bytes = {bytes.begin(), bytes.end()}}, place);
}

void Uploads::write(const Texture& texture, const Region& region, std::span<const std::byte> texels, uint32_t place) {
    add({.texture = texture, .region = region, .bytes = {texels.begin(), texels.end()}}, place);
}

void Uploads::makeMipmaps(const Texture& texture, uint32_t place) { add({.texture = texture}, place); }

void Uploads::run(std::function<void(Commands&, Stream&)> work, uint32_t place) {
    add({.work = std::move(work)}, place);
}

bool Uploads::wantsFlush() const { return earlyBytes_ > 32 << 20; }

void Uploads::forgetOrder() {
    for (auto late = writes_.upper_bound(0); late != writes_.end(); late = writes_.upper_bound(0)) {
        auto node = writes_.extract(late);
        node.key() = 0;
        earlyBytes_ += node.mapped().bytes.size();
        writes_.insert(std::move(node));
    }
}

void Uploads::flush(Commands& commands, Stream& stream, uint32_t place) {
    for (; hasWritesBefore(place); writes_.erase(writes_.begin())) {
        const auto& [buffer, offset, texture, region, bytes, work] = writes_.begin()->second;
        if (work) {
            work(commands, stream);
            continue;
        }
        if (bytes.empty()) {
            commands.makeMipmaps(texture);
            continue;
        }
        const Slice staged = stream.copy(std::span(bytes)).part(0, bytes.size());
        if (buffer)
            commands.copy(staged, Slice(buffer, offset, bytes.size()));
        else
            commands.copy(staged, texture, region);
    }
    earlyBytes_ = 0;
}

}  // namespace corsac::gfx
