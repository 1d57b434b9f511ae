#include "render/post/bloom.hpp"

#include "draw/post.hpp"
#include "render/post/screen_pass.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::render {

namespace {

// After the first, the shorter side of each level is a power of two whatever the scene's size, so that a glow keeps its
// look when the window or the scale changes.
std::vector<Size> levelSizes(Size scene) {
    constexpr int coarsest = 8;
    const double shorter = std::min(scene.width, scene.height);
    std::vector<Size> sizes;
    const auto add = [&](double side) {
        sizes.push_back({int(std::ceil(scene.width * side / shorter)), int(std::ceil(scene.height * side / shorter))});
    };
    for (int side = coarsest; side * 2.2 <= shorter; side *= 2) add(side);
    add(shorter / 2);
    std::ranges::reverse(sizes);
    return sizes;
}

}  // namespace

gfx::Texture computeGlow(Encoder& encoder, const gfx::Texture& scene, const Bloom& bloom) {
    const Float4 threshold{float(bloom.threshold)};
    std::uint32_t variant = draw::postThreshold | (scene.format() == floatFormat ? draw::postFloat : 0);
    std::vector<gfx::Texture> levels;
    for (const Size size : levelSizes(scene.size())) {
        const std::array source{levels.empty() ? scene : levels.back()};
        levels.push_back(computeImage(encoder, size, BlurRole,
                                      {"bloom_halve.comp", std::exchange(variant, 0), bytesOf(threshold), source}));
    }

    // Each level weighs `spread` times what the next finer one does. A small scene's finest stands in for those it
    // lacks.
    const auto used = std::span(levels).last(std::min<std::size_t>(levels.size(), draw::glowLevels));
    const double spread = 0.4 * std::pow(6, bloom.radius);
    double total = 0;
    for (std::size_t finer = 0; finer < draw::glowLevels; ++finer) total += std::pow(spread, -double(finer));
    std::array<Float4, draw::glowLevels> shares{};
    for (std::size_t finer = 0; finer < draw::glowLevels; ++finer) {
        const std::size_t level = used.size() - 1 - std::min(finer, used.size() - 1);
        shares[level] = {float(used[level].size().width), float(used[level].size().height),
                         shares[level][2] + float(std::pow(spread, -double(finer)) / total)};
    }
    return computeImage(encoder, used[0].size(), GlowRole,
                        {"bloom_gather.comp", std::uint32_t(used.size()), bytesOf(shares), used});
}

}  // namespace corsac::render
