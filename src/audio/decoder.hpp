#pragma once

#include "audio/encoded_file.hpp"
#include "audio/link_reader.hpp"

#include <optional>

namespace corsac::audio {

// Reads a file's links as one run of samples. It passes over damage with a warning. If it cannot go on it throws, with
// a message that leaves out the call and the path.
class Decoder {
public:
    // `file` must outlive the decoder.
    explicit Decoder(const EncodedFile& file);

    // Gives the number of frames written, which is short only at the end. A damaged file may end before its format
    // says.
    std::int64_t read(std::span<float> samples);
    void seek(std::int64_t frame);

private:
    void open(std::size_t link);
    // Up to that many of the next frames, or none at the end.
    std::span<const float> take(std::int64_t frames);

    const EncodedFile& file_;
    std::size_t link_ = 0;
    std::optional<LinkReader> reader_;
    std::span<const float> decoded_;  // and not yet taken
    std::int64_t frame_ = 0;
};

}  // namespace corsac::audio
