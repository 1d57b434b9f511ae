#pragma once

#include "gpu/resources.hpp"

#include <corsac/pixels.hpp>

namespace corsac::render {

// A copy of an image on its way to the CPU.
class Readback {
public:
    // Records the copy, and leaves the image in the general layout.
    Readback(const gpu::DevicePtr& device, VkCommandBuffer commands, gpu::Image& image);
    // Call it once those commands have finished.
    Pixels pixels() const;

private:
    gpu::ImageSpec spec_;
    gpu::Buffer buffer_;
};

// Divides each colour by its alpha.
void unmultiply(Pixels& pixels);

}  // namespace corsac::render
