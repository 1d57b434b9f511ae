#pragma once

#include <memory>
#include <vector>

namespace corsac {

template <class T>
struct UnsetAllocator : std::allocator<T> {
    UnsetAllocator() = default;
    template <class Other>
    explicit UnsetAllocator(const UnsetAllocator<Other>& /*other*/) {}

    void construct(T* place) { ::new (static_cast<void*>(place)) T; }
};

// A vector of plain data whose `resize` leaves the new items unset, so that it does not touch their memory.
template <class T>
using UnsetVector = std::vector<T, UnsetAllocator<T>>;

}  // namespace corsac
