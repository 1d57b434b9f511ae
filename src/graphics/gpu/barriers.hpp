#pragma once

#include "gfx/command_list.hpp"
#include "gpu/resources.hpp"

namespace corsac::gpu {

// Colour stays in the general layout except as a target, so copying between its own levels changes nothing.
VkImageLayout layoutFor(const Texture& texture, gfx::Access access);

// Sets every texel to zero. It must be in the general layout.
void zero(VkCommandBuffer commands, const Texture& texture);

// Gathers what a phase needs before it starts, and encodes that as one barrier.
class Barrier {
public:
    void add(const gfx::Use& use);
    void change(Texture& texture, VkImageLayout layout, bool discards = false);
    // Orders every later command after every earlier one, with the changes of layout between.
    void encode(VkCommandBuffer commands);
    // The same and cheaper, where there are only passes from the barrier before this one to the barrier after it. They
    // write nothing but their targets, so the GPU need not flush or drop what it has cached of any buffer.
    void encodeBetweenPasses(VkCommandBuffer commands);

private:
    std::vector<VkImageMemoryBarrier> changes_;
    std::vector<std::pair<Texture*, VkImageLayout>> zeroed_;  // first, and then put in that layout
};

// Lets the CPU read what the commands so far wrote.
void showToHost(VkCommandBuffer commands);

}  // namespace corsac::gpu
