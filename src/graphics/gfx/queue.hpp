#pragma once

#include "gfx/commands.hpp"

namespace corsac::gfx {

inline constexpr int framesInFlight = 2;

// One renderer's submissions to a device, and its window if it has one.
class Queue {
public:
    virtual ~Queue() = default;

    virtual const DevicePtr& device() const = 0;

    // Waits until fewer than `framesInFlight` submissions are unfinished, and starts another. `submit` or `abandon`
    // must follow.
    virtual Commands& begin() = 0;
    // The window's image for this submission, whose texels are undefined. There is none if the queue has no window,
    // or there is nothing to draw to just now, as when it is minimised.
    virtual Texture acquire(Size pixels, bool vsync) = 0;
    // If there is no memory for a pipeline or a descriptor, it does as `abandon` does and then throws.
    virtual void submit() = 0;
    // Submits the copies and clears, which the stores of textures and meshes count on, and no pass or dispatch.
    virtual void abandon() = 0;
    // Shows the image that the last submission acquired, if there is one. It then waits until the next frame can be
    // drawn, so that the game polls its input after that wait and not before.
    virtual void present() = 0;

    // Of its newest submission.
    virtual Serial lastSerial() const = 0;
    // Fills in the Timings of the submissions that have finished. `begin` does so for the one that it waits for.
    virtual void readTimings() = 0;
    // Empty unless a submission was lost. What its resources hold is then unknown, so the queue is of no more use.
    virtual const std::string& failure() const = 0;
};

}  // namespace corsac::gfx
