#include "love/sound/decoder.hpp"

#include "base/fail.hpp"

#include <corsac/error.hpp>

#include <bit>
#include <cstring>

namespace corsac::love {

Decoder::Decoder(std::string_view bytes, const std::string& name) : name_(name) {
    try {
        file_ = std::make_shared<const audio::EncodedFile>(bytes, name);
    } catch (const Error& error) {
        fail("Could not decode {}: {}", name, error.message());
    }
}

Decoder Decoder::clone() const {
    Decoder copy = *this;
    copy.reader_.reset();
    copy.frame_ = 0;
    return copy;
}

audio::Decoder& Decoder::reader() {
    if (!reader_) reader_ = std::make_shared<audio::Decoder>(*file_);
    return *reader_;
}

std::string Decoder::decode(int size) {
    const std::ptrdiff_t width = bitDepth() / 8;
    std::ptrdiff_t left = size / (width * channels()) * channels();
    std::array<float, 4096> piece{};
    std::array<std::int16_t, piece.size()> wholes{};
    std::string bytes;
    while (left > 0) {
        const std::ptrdiff_t count =
            reader().read(std::span(piece).first(std::min(left, std::ssize(piece)))) * channels();
        if (count == 0) break;
        // Adding 1.5 times 2^23 leaves the nearest whole number in a float's low bits.
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            const int whole = std::bit_cast<int>(piece[i] * 32768 + 0x1.8p23F) - std::bit_cast<int>(0x1.8p23F);
            wholes[i] = static_cast<std::int16_t>(std::clamp(whole, -32768, 32767));
        }
        if (width == 2)
            bytes.append(reinterpret_cast<const char*>(wholes.data()), count * width);
        else
            for (std::ptrdiff_t i = 0; i < count; ++i) bytes += static_cast<char>((wholes[i] >> 8) + 128);
        left -= count;
        frame_ += count / channels();
    }
    return bytes;
}

void Decoder::seek(double frame) {
    if (!(frame >= 0)) return;
    frame_ = std::int64_t(std::min(frame, double(file_->format().frames)));
    reader().seek(frame_);
}

std::vector<float> samplesOf(std::span<const std::uint8_t> bytes, int bitDepth, int channels) {
    std::vector<float> samples(bytes.size() / (bitDepth / 8));
    if (bitDepth == 8) {
        std::ranges::transform(bytes, samples.begin(), [](int byte) { return float(byte - 128) / 128; });
    } else {
        for (std::size_t i = 0; i < samples.size(); ++i) {
            std::int16_t whole = 0;
            std::memcpy(&whole, &bytes[2 * i], 2);
            samples[i] = float(whole) / 32768;
        }
    }
    if (channels <= 2) return samples;

    // After the front pair come the centre and the bass, and then further pairs.
    constexpr float halfPower = 0.70710678F;
    std::vector<float> stereo(samples.size() / channels * 2);
    for (std::size_t i = 0; i < stereo.size(); ++i) {
        const float* frame = &samples[i / 2 * channels];
        stereo[i] = frame[i % 2] + halfPower * frame[2];
        for (int pair = 4; pair < channels; pair += 2) stereo[i] += halfPower * frame[pair + i % 2];
    }
    return stereo;
}

}  // namespace corsac::love
