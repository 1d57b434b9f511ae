#pragma once

// What a swapchain needs of its window, and what it tells it.

#include <corsac/window.hpp>

#include <cstdint>
#include <optional>

namespace corsac::platform {

// Takes a VkInstance and gives a VkSurfaceKHR. The caller keeps a copy of `window` until it has destroyed the surface.
std::uint64_t createVulkanSurface(const Window& window, void* instance);

// A Wayland compositor asks for each frame, and never asks a hidden window. A driver's own vsync would wait for that
// without end, so there `awaitCompositor` takes its place.
bool isPacedByCompositor(const Window& window);
// Call it just before presenting. It waits until the compositor has taken the last frame, or the time has passed.
void awaitCompositor(const Window& window, int timeoutMs);

// Call it once after each present, when the frame that was presented `age` frames before has just reached the screen.
void noteShown(const Window& window, std::size_t age);
// From the poll of that frame's input until then. Nothing for a window that has shown no such frame.
std::optional<double> inputLatencyMs(const Window& window);

}  // namespace corsac::platform
