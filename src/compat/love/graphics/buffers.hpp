#pragma once

#include "love/graphics/schedule.hpp"

namespace corsac::love {

// Bytes that a game edits, such as a mesh's vertices, and their copy on the GPU. Those that keep changing are copied
// afresh for each use, so that a change never has to wait for the drawing before it. The rest stay on the device.
class MirroredBuffer {
public:
    static constexpr std::size_t maxBytes = std::size_t{1} << 30;

    // Lua writes to the bytes, and widens the range that has changed, as script/c/love_graphics.h lays this out.
    struct Contents {
        std::byte* bytes = nullptr;
        std::uint32_t firstChanged = UINT32_MAX, endChanged = 0;

        void change(std::size_t first, std::size_t end) {
            firstChanged = std::min(firstChanged, std::uint32_t(first));
            endChanged = std::max(endChanged, std::uint32_t(end));
        }
    } contents;

    std::size_t size() const { return bytes_.size(); }
    bool hasChanged() const { return contents.firstChanged < contents.endChanged; }
    // New bytes are 0.
    void resize(std::size_t size);

    // These need the schedule to be open.
    // The device's copy, brought up to date; or none if the first `needed` bytes had better be copied for this use.
    const gfx::Buffer* onDevice(Schedule& schedule, std::size_t needed);
    // At least the first `needed` bytes, one way or the other.
    const gfx::Slice& slice(Schedule& schedule, std::size_t needed);
    // It grows with each change that those have seen.
    std::uint64_t version() const { return version_; }

private:
    std::vector<std::byte> bytes_;
    gfx::Buffer buffer_;
    Usage usage_;
    Contents behind_;  // the range in which `buffer_` is out of date
    gfx::Slice slice_;
    gfx::Stamp copiedIn_ = 0;  // the recording, if `slice_` is such a copy
    gfx::Stamp usedIn_ = 0;
    int calmRecordings_ = 2;  // that have used it since it last changed
    bool isVolatile_ = false;
    std::uint64_t version_ = 0;
};

}  // namespace corsac::love
