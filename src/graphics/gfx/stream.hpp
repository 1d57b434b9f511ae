#pragma once

#include "gfx/device.hpp"

#include <cstring>
#include <span>

namespace corsac::gfx {

// Memory for data that one submission reads: staged uploads, tables and instances. It is reused once the GPU has
// finished that submission, and given back if it then stays unused.
class Stream {
public:
    explicit Stream(DevicePtr device) : device_(std::move(device)) {}

    // Aligned for any use, and never empty.
    Slice allocate(std::uint64_t bytes);
    // Gives back the end of the newest slice.
    void shrink(Slice& slice, std::uint64_t bytes);

    template <class T>
    Slice copy(std::span<const T> items) {
        return copyBytes(std::as_bytes(items));
    }

    // Says that nothing after `serial` reads the slices handed out so far.
    void submitted(Serial serial);

private:
    struct Chunk {
        Buffer buffer;
        std::uint64_t size = 0;
        std::uint64_t used = 0;  // not 0 while it is being filled
        Serial lastUse = 0;
        int idleSubmissions = 0;
    };

    Slice copyBytes(std::span<const std::byte> bytes);

    DevicePtr device_;
    std::vector<Chunk> chunks_;
};

}  // namespace corsac::gfx
