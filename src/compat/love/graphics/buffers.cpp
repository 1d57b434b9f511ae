#include "love/graphics/buffers.hpp"

#include "base/fail.hpp"
#include "gfx/uploads.hpp"

#include <algorithm>

namespace corsac::love {

void MirroredBuffer::resize(std::size_t size) {
    if (size > maxBytes) fail("Out of memory: a buffer of {} bytes was asked for, and one holds at most 1 GiB.", size);
    bytes_.resize(size);
    contents = {bytes_.data(), 0, std::uint32_t(size)};
    behind_ = {};
    buffer_ = {};
    usage_ = {};
}

const gfx::Buffer* MirroredBuffer::onDevice(Schedule& schedule, std::size_t needed) {
    constexpr std::size_t leastOnDevice = 512;
    constexpr int calmEnough = 2;
    if (std::exchange(usedIn_, schedule.recording()) != usedIn_) {
        calmRecordings_ = std::min(calmRecordings_ + 1, calmEnough);
        isVolatile_ = false;
    }
    if (hasChanged()) {
        const std::size_t changed = contents.endChanged - contents.firstChanged;
        isVolatile_ |= schedule.isInUse(usage_) || (calmRecordings_ < calmEnough && 4 * changed >= needed);
        behind_.change(contents.firstChanged, contents.endChanged);
        contents = {bytes_.data()};
        calmRecordings_ = 0;
        copiedIn_ = 0;
        ++version_;
    }
    if (isVolatile_ || size() < leastOnDevice) return nullptr;
    if (!buffer_) {
        buffer_ = schedule.device().createBuffer(size());
        behind_.change(0, size());
    }
    if (const std::size_t first = behind_.firstChanged; first < behind_.endChanged)
        schedule.uploads().write(buffer_, first, std::span(bytes_).first(behind_.endChanged).subspan(first), 0);
    behind_ = {};
    schedule.use(usage_);
    return &buffer_;
}

const gfx::Slice& MirroredBuffer::slice(Schedule& schedule, std::size_t needed) {
    if (const gfx::Buffer* buffer = onDevice(schedule, needed)) {
        if (slice_.buffer != *buffer) slice_ = *buffer;
        copiedIn_ = 0;
    } else if (copiedIn_ != schedule.recording() || slice_.size < needed) {
        // If parts are drawn one after another, each needs a little more.
        const std::size_t bytes = std::min(copiedIn_ == schedule.recording() ? 2 * needed : needed, size());
        slice_ = schedule.allocate(bytes).part(0, bytes);
        std::copy_n(bytes_.data(), bytes, slice_.as());
        copiedIn_ = schedule.recording();
    }
    return slice_;
}

}  // namespace corsac::love
