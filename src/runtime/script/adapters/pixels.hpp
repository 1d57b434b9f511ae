#pragma once

// Lua passes a picture as its width, its height and its bytes.

#include <corsac/test.hpp>
#include <corsac/voxel.hpp>

namespace corsac::script {

inline Pixels pixelsOf(int width, int height, std::span<const std::uint8_t> rgba) {
    return {width, height, {rgba.begin(), rgba.end()}};
}

inline voxel::Model voxelsFromSheet(int width, int height, std::span<const std::uint8_t> rgba,
                                    const voxel::SheetOptions& options) {
    return voxel::fromSheet(pixelsOf(width, height, rgba), options);
}

inline void matchesImage(int width, int height, std::span<const std::uint8_t> rgba, const std::string& path,
                         const test::ImageOptions& options) {
    test::matchesImage(pixelsOf(width, height, rgba), path, options);
}

}  // namespace corsac::script
