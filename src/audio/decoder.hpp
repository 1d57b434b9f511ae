#pragma once

#include "audio/recording.hpp"

#include <span>
#include <string_view>

struct sf_private_tag;

namespace corsac::audio {

// Decodes a file that is in memory. It throws for a damaged one, with a message that leaves out the call and the path.
class Decoder {
public:
    // `file` must outlive the decoder.
    explicit Decoder(std::string_view file);
    ~Decoder();
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;

    // An MP3 file's frame count can be an estimate.
    const Format& format() const { return format_; }

    // Gives the number of frames written, which is short only at the end.
    std::int64_t read(std::span<float> samples);
    void seek(std::int64_t frame);

private:
    std::int64_t declaredWavBytes() const;
    void checkNoMp3IsLeft() const;

    std::string_view file_;
    std::int64_t offset_ = 0;  // in bytes
    std::int64_t frame_ = 0;
    std::unique_ptr<sf_private_tag, int (*)(sf_private_tag*)> handle_;
    Format format_;
    std::int64_t certainFrames_ = 0;  // a file that ends before this many is damaged
    bool lengthIsGuessed_ = false;
    // libsndfile's seeks are not all exact, so `seek` lands this far ahead, and no later than this, and reads on.
    std::int64_t runUp_ = 0;
    std::int64_t lastLanding_ = 0;
};

}  // namespace corsac::audio
