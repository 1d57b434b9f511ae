#pragma once

#include <corsac/error.hpp>

#include <volk.h>

#include <cstdint>
#include <vector>

namespace corsac::gpu {

struct OutOfMemory : Error {
    using Error::Error;
};

// Runs `body`, for what can be done without. Gives false if it ran out of memory.
template <class Body>
bool ifMemoryAllows(const Body& body) {
    try {
        body();
        return true;
    } catch (const OutOfMemory&) {
        return false;
    }
}

[[noreturn]] void failWith(VkResult result, const char* doing);

// `doing` completes "while ...".
inline void check(VkResult result, const char* doing) {
    if (result < 0) failWith(result, doing);
}

// Calls one of Vulkan's count-then-fill functions.
template <class T, class Function, class... Args>
std::vector<T> enumerate(Function function, Args... arguments) {
    std::uint32_t count = 0;
    function(arguments..., &count, nullptr);
    std::vector<T> items(count);
    function(arguments..., &count, items.data());
    items.resize(count);
    return items;
}

// Orders every later command after every earlier one.
void barrier(VkCommandBuffer commands);

}  // namespace corsac::gpu
