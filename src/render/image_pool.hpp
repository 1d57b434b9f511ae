#pragma once

#include "gpu/resources.hpp"

#include <list>

namespace corsac::render {

// Images that last no longer than a frame, such as depth buffers and shadow maps. One that goes unused is given back.
class ImagePool {
public:
    explicit ImagePool(gpu::DevicePtr device) : device_(std::move(device)) {}

    // The same image for the same arguments. `role` keeps apart those that are needed at the same time.
    gpu::Image& get(const gpu::ImageSpec& spec, int role = 0) {
        for (Entry& entry : entries_)
            if (entry.role == role && entry.image.spec() == spec) {
                entry.idleFrames = 0;
                return entry.image;
            }
        return entries_.emplace_back(Entry{{device_, spec}, role}).image;
    }

    void endFrame() {
        entries_.remove_if([](Entry& entry) { return ++entry.idleFrames > idleFramesKept; });
    }
    void clear() { entries_.clear(); }

private:
    // Few, because a window that is being resized leaves an image behind in every frame.
    static constexpr int idleFramesKept = 8;

    struct Entry {
        gpu::Image image;
        int role = 0;
        int idleFrames = 0;
    };

    gpu::DevicePtr device_;
    std::list<Entry> entries_;
};

}  // namespace corsac::render
