#include "post/bloom.hpp"

#include "frame/post.hpp"
#include "passes/groups.hpp"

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

// Fills a float image of the pool with a shader that includes shaders/compute.glsl.
gfx::Texture computeImage(const BloomTools& tools, Size size, int role, const gfx::Program& program,
                          std::uint32_t variant, std::span<const gfx::Float4> values,
                          std::span<const gfx::Texture> sources) {
    const auto [width, height] = size;
    gfx::Texture image =
        tools.images.get({.width = width, .height = height, .format = gfx::Format::Rgba16f, .storage = true}, role);
    gfx::Dispatch dispatch{.program = program, .constants = {0, variant}, .groups = groupsOver(size)};
    std::vector<gfx::Binding> inputs{{0, tools.stream.copy(values)}};
    for (std::size_t i = 0; i < draw::glowLevels; ++i)
        inputs.push_back({int(i + 1), {}, i < sources.size() ? sources[i] : gfx::Texture()});
    dispatch.bindings[0] = {{0, {}, image}};
    dispatch.bindings[1] = std::move(inputs);
    dispatch.push.set(gfx::Float4{float(width), float(height), float(1.0 / width), float(1.0 / height)});
    tools.commands.dispatch(dispatch);
    ++tools.calls;
    return image;
}

}  // namespace

gfx::Texture computeGlow(const BloomTools& tools, const gfx::Texture& scene, const Bloom& bloom, bool isLinear) {
    const std::array<gfx::Float4, 1> threshold{{{float(bloom.threshold)}}};
    std::uint32_t variant = draw::postThreshold | (scene.format() == gfx::Format::Rgba16f ? draw::postFloat : 0);
    if (isLinear) variant |= draw::postLinear;
    std::vector<gfx::Texture> levels;
    for (const Size size : levelSizes(scene.size())) {
        const std::array source{levels.empty() ? scene : levels.back()};
        levels.push_back(
            computeImage(tools, size, tools.blurRole, tools.halve, std::exchange(variant, 0), threshold, source));
    }

    // Each level weighs `spread` times what the next finer one does. A small scene's finest stands in for those it
    // lacks.
    const auto used = std::span(levels).last(std::min<std::size_t>(levels.size(), draw::glowLevels));
    const double spread = 0.4 * std::pow(6, bloom.radius);
    double total = 0;
    for (std::size_t finer = 0; finer < draw::glowLevels; ++finer) total += std::pow(spread, -double(finer));
    std::array<gfx::Float4, draw::glowLevels> shares{};
    for (std::size_t finer = 0; finer < draw::glowLevels; ++finer) {
        const std::size_t level = used.size() - 1 - std::min(finer, used.size() - 1);
        shares[level] = {float(used[level].size().width), float(used[level].size().height),
                         shares[level][2] + float(std::pow(spread, -double(finer)) / total)};
    }
    return computeImage(tools, used[0].size(), tools.glowRole, tools.gather, std::uint32_t(used.size()), shares, used);
}

}  // namespace corsac::render
