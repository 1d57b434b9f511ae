#pragma once

#include "audio/recording.hpp"

#include <corsac/audio.hpp>

namespace corsac::script {

inline std::size_t bytesOf(const Clip& clip) {
    if (!clip) return 0;
    const audio::Recording& recording = *clip.data()->recording;
    return recording.samples.size() * sizeof(float) + (recording.file ? recording.file->bytes() : 0);
}

}  // namespace corsac::script
