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
    bool isPadded = false;                    // silence makes up what the file or the pipe lacks, and the voice goes on

    bool isStreamed() const { return file != nullptr; }
};

// Replaces its file with the samples in it.
void decodeAll(Recording& recording);

struct ClipData {
    std::shared_ptr<const Recording> recording;  // null once released
};

inline std::shared_ptr<ClipData> clipOf(Recording recording) {
    return std::make_shared<ClipData>(ClipData{std::make_shared<const Recording>(std::move(recording))});
}

// Its voices go on in `fresh`.
void replaceClip(ClipData& clip, const std::shared_ptr<const Recording>& fresh);

const std::shared_ptr<const Recording>& recordingOf(const Clip& clip, const char* call);

}  // namespace corsac::audio
