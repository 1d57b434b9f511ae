// Tracker music, such as MOD, S3M, XM and IT, through libopenmpt.

#include "audio/codecs/link.hpp"

#include <corsac/audio.hpp>

#include <libopenmpt/libopenmpt.h>

namespace corsac::audio {

namespace {

using Module = std::unique_ptr<openmpt_module, decltype(&openmpt_module_destroy)>;

Module moduleOf(std::string_view bytes) {
    return {openmpt_module_create_from_memory2(bytes.data(), bytes.size(), openmpt_log_func_silent, nullptr,
                                               openmpt_error_func_ignore, nullptr, nullptr, nullptr, nullptr),
            openmpt_module_destroy};
}

class TrackerStream : public Stream {
public:
    TrackerStream(std::string_view bytes, std::int64_t frames) : module_(moduleOf(bytes)), frames_(frames) {
        if (!module_) throw std::bad_alloc();
        openmpt_module_set_repeat_count(module_.get(), -1);
        openmpt_module_ctl_set_boolean(module_.get(), "seek.sync_samples", 1);
    }

    std::span<const float> next() override {
        const auto wanted = std::size_t(std::min(std::ssize(samples_) / 2, std::ptrdiff_t(frames_ - frame_)));
        const std::size_t count =
            openmpt_module_read_interleaved_float_stereo(module_.get(), sampleRate, wanted, samples_.data());
        std::fill(samples_.begin() + std::ptrdiff_t(2 * count), samples_.end(), 0.0F);
        frame_ += std::int64_t(wanted);
        return std::span(samples_).first(2 * wanted);
    }

    std::int64_t seek(std::int64_t frame) override {
        // At the end of a lap the song goes on by itself, from its own restart point and with its notes still ringing.
        if (frame == 0 && frame_ == frames_) return frame_ = 0;
        const double seconds = openmpt_module_set_position_seconds(module_.get(), double(frame) / sampleRate);
        return frame_ = std::clamp<std::int64_t>(std::llround(seconds * sampleRate), 0, frame);
    }

private:
    Module module_;
    std::int64_t frames_, frame_ = 0;
    std::array<float, 1024> samples_{};
};

}  // namespace

bool addTrackerLink(std::string_view file, Chain& chain) {
    // The oldest modules have no signature, so other formats' are ruled out first.
    if (file.starts_with("OggS") || file.starts_with("fLaC") || file.starts_with('\xff')) return false;
    const Module module = moduleOf(file);
    if (!module) return false;
    const double seconds = std::min(openmpt_module_get_duration_seconds(module.get()), 1e9);
    const std::int64_t frames = std::llround(seconds * sampleRate);
    chain.links.push_back({{sampleRate, 2, frames}, "LR", [bytes = std::make_shared<std::string>(file), frames] {
                               return std::make_unique<TrackerStream>(*bytes, frames);
                           }});
    return true;
}

}  // namespace corsac::audio
