#pragma once

#include "audio/decoder.hpp"

#include <memory>
#include <string>
#include <vector>

namespace corsac::love {

/// Reads a file of sound as samples of 8 or 16 bits.
class Decoder {
public:
    /// `name` is for messages.
    Decoder(std::string_view bytes, const std::string& name);
    /// Another, at the start of the same file.
    Decoder clone() const;

    int sampleRate() const { return file_->format().sampleRate; }
    int channels() const { return file_->format().channels; }
    int bitDepth() const { return file_->links().front().isEightBit ? 8 : 16; }
    double duration() const { return file_->format().seconds(file_->format().frames); }

    /// The next whole frames, in at most `size` bytes. Empty at the end.
    std::string decode(int size);
    void seek(double frame);
    double tell() const { return double(frame_); }

    const std::shared_ptr<const audio::EncodedFile>& file() const { return file_; }
    const std::string& name() const { return name_; }

private:
    audio::Decoder& reader();

    std::shared_ptr<const audio::EncodedFile> file_;
    std::string name_;
    std::int64_t frame_ = 0;
    std::shared_ptr<audio::Decoder> reader_;  // none until it is needed
};

/// Samples of 8 or 16 bits as floats. Surround sound, of 6 or 8 channels, is mixed down to stereo.
std::vector<float> samplesOf(std::span<const std::uint8_t> bytes, int bitDepth, int channels);

}  // namespace corsac::love
