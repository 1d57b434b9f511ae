#include "audio/decoder.hpp"

#include "base/fail.hpp"

#include <sndfile.h>

namespace corsac::audio {

namespace {

[[noreturn]] void failAsDamaged(std::string_view cause) { fail("it is damaged ({}); export it again", cause); }

// Encoders disagree on which of the first and last MPEG frames, of 1152 samples, are counted.
constexpr std::int64_t mp3Miscount = 4 * 1152;

// Without a Xing or Info header in its first frame, an MP3 file's length is guessed from its size.
bool declaresMp3Length(std::string_view file) {
    std::size_t start = 0;
    if (file.starts_with("ID3") && file.size() > 10) {
        for (const char digit : file.substr(6, 4)) start = start << 7 | (digit & 0x7f);
        start = std::min(start + 10, file.size());
    }
    const std::string_view head = file.substr(start, 48);
    return head.find("Xing") != std::string_view::npos || head.find("Info") != std::string_view::npos;
}

}  // namespace

Decoder::Decoder(std::string_view file) : file_(file), handle_(nullptr, sf_close) {
    SF_VIRTUAL_IO io{};
    io.get_filelen = [](void* self) -> sf_count_t { return std::ssize(static_cast<Decoder*>(self)->file_); };
    io.tell = [](void* self) -> sf_count_t { return static_cast<Decoder*>(self)->offset_; };
    io.seek = [](sf_count_t offset, int whence, void* data) -> sf_count_t {
        auto& self = *static_cast<Decoder*>(data);
        const sf_count_t size = std::ssize(self.file_);
        const sf_count_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? self.offset_ : size;
        return self.offset_ = base + std::clamp(offset, -base, size - base);
    };
    io.read = [](void* to, sf_count_t count, void* data) -> sf_count_t {
        auto& self = *static_cast<Decoder*>(data);
        count = static_cast<sf_count_t>(self.file_.copy(static_cast<char*>(to), count, self.offset_));
        self.offset_ += count;
        return count;
    };

    SF_INFO info{};
    handle_.reset(sf_open_virtual(&io, SFM_READ, &info, this));
    if (!handle_) fail("it is damaged, or is not a WAV, Ogg, FLAC or MP3 file; export it as one of those");
    format_ = {info.samplerate, info.channels, info.frames};
    certainFrames_ = info.frames;
    if ((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG)
        certainFrames_ = declaresMp3Length(file_) ? info.frames - mp3Miscount : 0;
    if (info.frames == SF_COUNT_MAX || declaredWavBytes() > std::ssize(file_)) failAsDamaged("its end is missing");
}

Decoder::~Decoder() = default;

// libsndfile takes a WAV file that was cut short for a shorter sound.
std::int64_t Decoder::declaredWavBytes() const {
    constexpr unsigned unknownFrom = 0x7f000000;  // programs that write to a pipe declare about 2 or 4 GiB
    SF_CHUNK_INFO chunk = {.id = "data", .id_size = 4};
    const SF_CHUNK_ITERATOR* found = sf_get_chunk_iterator(handle_.get(), &chunk);
    if (found == nullptr || sf_get_chunk_size(found, &chunk) != SF_ERR_NO_ERROR) return 0;
    return chunk.datalen < unknownFrom ? chunk.datalen : 0;
}

std::int64_t Decoder::read(std::span<float> samples) {
    const std::int64_t wanted = std::min(std::ssize(samples) / format_.channels, format_.frames - frame_);
    const std::int64_t count = sf_readf_float(handle_.get(), samples.data(), wanted);
    frame_ += count;
    if (sf_error(handle_.get()) != SF_ERR_NO_ERROR || (count < wanted && frame_ < certainFrames_))
        failAsDamaged(fmt::format("decoding stops at {:.2f} s", format_.seconds(frame_)));
    for (const float sample : samples.first(count * format_.channels))
        if (!(std::abs(sample) <= maxSample)) failAsDamaged(fmt::format("it has a sample of {}", sample));
    return count;
}

void Decoder::seek(std::int64_t frame) {
    if (frame != frame_ && frame < format_.frames && sf_seek(handle_.get(), frame, SEEK_SET) < 0)
        failAsDamaged(fmt::format("there is nothing at {:.2f} s", format_.seconds(frame)));
    frame_ = frame;
}

}  // namespace corsac::audio
