#pragma once

// Checks of what lies in buffers, for code that takes indices or indirect records from a game.

#include "gfx/state.hpp"

#include <tuple>

namespace corsac::gfx {

// The CPU's copy of the start of a buffer.
class BufferContents {
public:
    std::span<const std::byte> bytes() const { return bytes_; }
    void reserve(std::size_t size) { bytes_.reserve(size); }
    // It grows if need be.
    void write(std::uint64_t offset, std::span<const std::byte> bytes);
    // The least and the greatest of `count` indices, which is not 0.
    std::pair<std::uint32_t, std::uint32_t> indexRange(std::uint64_t offset, std::uint32_t count, IndexType type);

private:
    std::vector<std::byte> bytes_;
    std::map<std::tuple<std::uint64_t, std::uint32_t, IndexType>, std::pair<std::uint32_t, std::uint32_t>> ranges_;
};

// Throws if a call that Commands accepts would read outside its slices, or draw so much that the GPU would seem hung.
// The contents cover the call's slices, and are null where it has none.
void checkRanges(const DrawCall& call, BufferContents* indices, const BufferContents* indirect);

}  // namespace corsac::gfx
