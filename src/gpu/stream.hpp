#pragma once

#include "gpu/resources.hpp"

#include <cstring>
#include <span>

namespace corsac::gpu {

// Part of a buffer that the CPU can write.
struct Slice {
    VkBuffer buffer = VK_NULL_HANDLE;
    VkDeviceSize offset = 0, size = 0;
    std::byte* data = nullptr;

    template <class T>
    T* as() const {
        return reinterpret_cast<T*>(data);
    }
};

// Memory for data that one submission reads: staged uploads, tables and instances. It is reused once the GPU has
// finished that submission, and given back if it then stays unused.
class Stream {
public:
    explicit Stream(DevicePtr device) : device_(std::move(device)) {}

    // Aligned for any use, and never empty.
    Slice allocate(VkDeviceSize bytes);
    // Gives back the end of the newest slice.
    void shrink(Slice& slice, VkDeviceSize bytes);

    template <class T>
    Slice copy(std::span<const T> items) {
        const Slice slice = allocate(items.size_bytes());
        if (!items.empty()) std::memcpy(slice.data, items.data(), items.size_bytes());
        return slice;
    }

    // Says that nothing after `serial` reads the slices handed out so far.
    void submitted(Serial serial);

private:
    struct Chunk {
        Buffer buffer;
        VkDeviceSize used = 0;  // not 0 while it is being filled
        Serial lastUse = 0;
        int idleSubmissions = 0;
    };

    DevicePtr device_;
    std::vector<Chunk> chunks_;
};

}  // namespace corsac::gpu
