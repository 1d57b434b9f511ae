#pragma once

#include "gpu/descriptors.hpp"

namespace corsac::gpu {

// Makes the pipelines, descriptor sets and views that the list's passes and dispatches need. This is all that can
// fail, so a failure leaves no texture discarded and no pass open.
void prepare(const DevicePtr& device, const gfx::CommandList& list, Descriptors& descriptors);

// Writes the list into a command buffer. Without `descriptors`, it leaves out the passes and dispatches, and without a
// `timer`, the timestamps.
void encode(VkCommandBuffer commands, gfx::CommandList& list, const Descriptors* descriptors, VkQueryPool timer);

}  // namespace corsac::gpu
