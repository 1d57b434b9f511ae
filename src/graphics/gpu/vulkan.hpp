#pragma once

#include <volk.h>

#include <cstdint>
#include <vector>

namespace corsac::gpu {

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

}  // namespace corsac::gpu
