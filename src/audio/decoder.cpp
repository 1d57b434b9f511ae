#include "audio/decoder.hpp"

#include "base/fail.hpp"

#include <sndfile.h>

#include <array>

namespace corsac::audio {

namespace {

[[noreturn]] void failAsDamaged(std::string_view cause) { fail("it is damaged ({}); export it again", cause); }

// Encoders disagree on which of the first and last MPEG frames, of 1152 samples, are counted.
constexpr std::int64_t mp3Miscount = std::int64_t{4} * 1152;
// An MPEG frame borrows bits from those before it, more of them at low bit rates than mpg123 goes back by itself.
constexpr std::int64_t mp3RunUp = std::int64_t{16} * 1152;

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

// A Vorbis seek into the last page lands in the wrong place. This gives a frame just
// before that page, from the granule position of the one before.
std::int64_t beforeLastOggPage(std::string_view file) {
    using namespace std::string_view_literals;
    constexpr auto capturePattern = "OggS\0"sv;  // with the version, which is 0
    const std::size_t page = file.substr(0, file.rfind(capturePattern)).rfind(capturePattern);
    if (page == std::string_view::npos || page + 14 > file.size()) return 0;
    std::uint64_t granule = 0;
    int shift = 0;
    for (const unsigned char byte : file.substr(page + 6, 8)) {
        granule |= std::uint64_t{byte} << shift;
        shift += 8;
    }
    return std::max<std::int64_t>(static_cast<std::int64_t>(granule), 1) - 1;
}

// Some taggers add this to any file, and libsndfile then finds no end to an Ogg stream.
std::string_view withoutId3v1(std::string_view file) {
    constexpr std::size_t size = 128;
    const bool tagged = file.starts_with("OggS") && file.size() > size && file.substr(file.size() - size, 3) == "TAG";
    return file.substr(0, file.size() - (tagged ? size : 0));
}

}  // namespace

Decoder::Decoder(std::string_view file) : file_(withoutId3v1(file)), handle_(nullptr, sf_close) {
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
    lastLanding_ = (info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_VORBIS ? beforeLastOggPage(file_) : info.frames;
    if ((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG) {
        lengthIsGuessed_ = !declaresMp3Length(file_);
        certainFrames_ = lengthIsGuessed_ ? 0 : info.frames - mp3Miscount;
        runUp_ = mp3RunUp;
    }
    if (info.frames == SF_COUNT_MAX || declaredWavBytes() > std::ssize(file_))
        failAsDamaged("its end or its length is missing");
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
    if (lengthIsGuessed_ && count > 0 && frame_ == format_.frames) checkNoMp3IsLeft();
    for (const float sample : samples.first(count * format_.channels))
        if (!(std::abs(sample) <= maxSample)) failAsDamaged(fmt::format("it has a sample of {}", sample));
    return count;
}

// libsndfile stops at the length that it guessed, which with a variable bit rate can be half way through.
void Decoder::checkNoMp3IsLeft() const {
    const std::string_view rest = file_.substr(offset_);
    if (rest.starts_with('\xff') && rest.size() > file_.size() / 50 + 2048)
        fail("it is an MP3 file with a variable bit rate and no header to give its length; export it again");
}

void Decoder::seek(std::int64_t frame) {
    if (frame >= format_.frames) {
        frame_ = format_.frames;
        return;
    }
    const std::int64_t landing = std::max<std::int64_t>(std::min(frame - runUp_, lastLanding_), 0);
    if (frame_ < landing || frame_ > frame) {
        if (sf_seek(handle_.get(), landing, SEEK_SET) < 0)
            failAsDamaged(fmt::format("there is nothing at {:.2f} s", format_.seconds(frame)));
        frame_ = landing;
    }
    std::array<float, 4096> skipped{};
    while (frame_ < frame)
        if (read(std::span(skipped).first(std::min((frame - frame_) * format_.channels, std::ssize(skipped)))) == 0)
            break;
}

}  // namespace corsac::audio
