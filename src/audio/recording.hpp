#pragma once

#include "audio/encoded_file.hpp"
#include "audio/pipe.hpp"

#include <corsac/audio.hpp>

#include <memory>
#include <string>
#include <vector>

namespace corsac::audio {

// Never changes once made, so voices read it on the mixing thread with no lock.
struct Recording {
    std::string path;
    Format format;
    std::vector<float> samples;               // a Sound's, interleaved
    std::shared_ptr<const EncodedFile> file;  // a Music's
    std::shared_ptr<Pipe> pipe;               // a SampleQueue's

    bool isStreamed() const { return file != nullptr; }
};

struct ClipData {
    std::shared_ptr<const Recording> recording;  // null once released
};

const std::shared_ptr<const Recording>& recordingOf(const Clip& clip, const char* call);

}  // namespace corsac::audio
