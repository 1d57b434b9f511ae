#pragma once

#include "gfx/commands.hpp"
#include "gfx/stream.hpp"

#include <functional>

namespace corsac::gfx {

// Changes to buffers and textures that wait for their place in a frame, which is a number that grows as the frame goes
// on. The caller has checked them.
class Uploads {
public:
    void write(const Buffer& buffer, std::uint64_t offset, std::span<const std::byte> bytes, std::uint32_t place);
    void write(const Texture& texture, const Region& region, std::span<const std::byte> texels, std::uint32_t place);
    void makeMipmaps(const Texture& texture, std::uint32_t place);
    // Has `work` record commands of its own there, outside any pass.
    void run(std::function<void(Commands&, Stream&)> work, std::uint32_t place);

    bool hasWritesBefore(std::uint32_t place) const { return !writes_.empty() && writes_.begin()->first <= place; }
    // Whether so much waits for place 0 that it should be submitted without a frame.
    bool wantsFlush() const;
    // Says that the frame will not be rendered, or no further, so that all that waits is due at place 0.
    void forgetOrder();
    void flush(Commands& commands, Stream& stream, std::uint32_t place);

private:
    struct Write {
        Buffer buffer;
        std::uint64_t offset = 0;
        Texture texture;
        Region region;
        std::vector<std::byte> bytes;  // none to make mip levels
        std::function<void(Commands&, Stream&)> work;
    };

    void add(Write write, std::uint32_t place);

    std::multimap<std::uint32_t, Write> writes_;  // by place, and then in the order that they came
    std::uint64_t earlyBytes_ = 0;                // of those at place 0
};

}  // namespace corsac::gfx
