// FLAC, by itself or in Ogg. The length is that of the frames: the header's is 0 in a file that was written to a pipe.

#include "audio/codecs/bytes.hpp"
#include "audio/codecs/link.hpp"

#include <FLAC/stream_decoder.h>

#include <utility>

namespace corsac::audio {

namespace {

class FlacStream : public Stream {
public:
    // `first` is the number of the first sample, which is not 0 in a recording of a broadcast.
    FlacStream(std::string_view bytes, bool inOgg, std::int64_t first) : cursor_{bytes}, first_(first) {
        const auto init = inOgg ? FLAC__stream_decoder_init_ogg_stream : FLAC__stream_decoder_init_stream;
        if (!decoder_ || init(decoder_.get(), onRead, onSeek, onTell, onLength, isAtEnd, onFrame, onHeader, onError,
                              this) != FLAC__STREAM_DECODER_INIT_STATUS_OK)
            throw std::bad_alloc();
        FLAC__stream_decoder_process_until_end_of_metadata(decoder_.get());
    }

    const Format& declared() const { return declared_; }
    // The number of the sample after the last that was decoded.
    std::int64_t reached() const { return reached_; }

    // Goes to the first frame after that byte.
    void jumpTo(std::int64_t offset) {
        FLAC__stream_decoder_flush(decoder_.get());
        cursor_.seek(offset, SEEK_SET);
    }

    std::span<const float> next() override {
        while (decoded_.empty() && FLAC__stream_decoder_get_state(decoder_.get()) < FLAC__STREAM_DECODER_END_OF_STREAM)
            if (FLAC__stream_decoder_process_single(decoder_.get()) == 0) break;
        given_.clear();
        given_.swap(decoded_);
        return given_;
    }

    std::int64_t seek(std::int64_t frame) override {
        decoded_.clear();
        seeking_ = true;
        const bool found = FLAC__stream_decoder_seek_absolute(decoder_.get(), first_ + frame) != 0;
        seeking_ = lostSync_ = false;
        return found ? frame : -1;
    }

    bool metDamage() const override { return damaged_; }

private:
    using Handle = const FLAC__StreamDecoder*;

    static FlacStream& of(void* self) { return *static_cast<FlacStream*>(self); }

    static FLAC__StreamDecoderReadStatus onRead(Handle, FLAC__byte* to, std::size_t* count, void* self) {
        *count = of(self).cursor_.read(to, *count);
        return *count > 0 ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
    }
    static FLAC__StreamDecoderSeekStatus onSeek(Handle, FLAC__uint64 offset, void* self) {
        of(self).cursor_.seek(static_cast<std::int64_t>(offset), SEEK_SET);
        return FLAC__STREAM_DECODER_SEEK_STATUS_OK;
    }
    static FLAC__StreamDecoderTellStatus onTell(Handle, FLAC__uint64* offset, void* self) {
        *offset = of(self).cursor_.offset;
        return FLAC__STREAM_DECODER_TELL_STATUS_OK;
    }
    static FLAC__StreamDecoderLengthStatus onLength(Handle, FLAC__uint64* length, void* self) {
        *length = of(self).cursor_.bytes.size();
        return FLAC__STREAM_DECODER_LENGTH_STATUS_OK;
    }
    static FLAC__bool isAtEnd(Handle, void* self) {
        return of(self).cursor_.offset == std::ssize(of(self).cursor_.bytes) ? 1 : 0;
    }
    static void onHeader(Handle, const FLAC__StreamMetadata* block, void* self) {
        const FLAC__StreamMetadata_StreamInfo& info = block->data.stream_info;
        of(self).declared_ = {static_cast<int>(info.sample_rate), static_cast<int>(info.channels),
                              static_cast<std::int64_t>(info.total_samples)};
    }
    static void onError(Handle, FLAC__StreamDecoderErrorStatus, void* self) { of(self).lostSync_ = true; }

    static FLAC__StreamDecoderWriteStatus onFrame(Handle, const FLAC__Frame* frame, const FLAC__int32* const* planes,
                                                  void* self) {
        return of(self).keep(frame->header, planes) ? FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE
                                                    : FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
    }

    // libFLAC gives silence for frames that are lost, so one step of the decoder may come here many times.
    bool keep(const FLAC__FrameHeader& header, const FLAC__int32* const* planes) {
        constexpr std::size_t longestStep = 1 << 22;
        const bool fits = std::cmp_equal(header.channels, declared_.channels) && decoded_.size() < longestStep;
        // What is lost with no frame after it is a tag.
        damaged_ |= !fits || (lostSync_ && !seeking_);
        if (!fits) return false;
        const float scale = std::ldexp(1.0F, 1 - static_cast<int>(header.bits_per_sample));
        for (std::uint32_t i = 0; i < header.blocksize; ++i)
            for (std::uint32_t channel = 0; channel < header.channels; ++channel)
                decoded_.push_back(static_cast<float>(planes[channel][i]) * scale);
        reached_ = static_cast<std::int64_t>(header.number.sample_number + header.blocksize);
        return true;
    }

    Cursor cursor_;
    std::int64_t first_, reached_ = 0;
    Format declared_;
    std::vector<float> decoded_, given_;
    bool seeking_ = false, lostSync_ = false, damaged_ = false;
    std::unique_ptr<FLAC__StreamDecoder, decltype(&FLAC__stream_decoder_delete)> decoder_{FLAC__stream_decoder_new(),
                                                                                          FLAC__stream_decoder_delete};
};

// Frames are numbered, so only the last few need to be decoded. Tags of any size may follow them.
std::int64_t endOfFlacFrames(std::string_view bytes, bool inOgg) {
    for (std::int64_t tail = 16384;; tail *= 4) {
        FlacStream stream(bytes, inOgg, 0);
        const bool whole = tail >= std::ssize(bytes);
        if (!whole) stream.jumpTo(std::ssize(bytes) - tail);
        while (!stream.next().empty()) {
        }
        if (stream.reached() > 0 || whole) return stream.reached();
    }
}

// The total is 36 bits of the first block. libFLAC stops there and aims its seeks by it, unless it is 0.
void setFlacTotal(std::string& bytes, std::uint64_t total) {
    constexpr std::size_t at = 21;
    total = (total & 0xfffffffff) | (bigEndian(slice(bytes, at, 1)) & 0xf0) << 32;
    for (std::size_t i = 0; i < 5; ++i) bytes[at + i] = static_cast<char>(total >> (32 - 8 * i));
}

bool addFlacLink(std::string bytes, bool inOgg, Chain& chain) {
    Format format = FlacStream(bytes, inOgg, 0).declared();
    if (format.channels == 0) return false;
    if (!inOgg) setFlacTotal(bytes, 0);
    FlacStream start(bytes, inOgg, 0);
    const std::int64_t firstFrames = std::ssize(start.next()) / format.channels;
    if (firstFrames == 0) return false;
    const std::int64_t first = start.reached() - firstFrames, end = endOfFlacFrames(bytes, inOgg);
    if (!inOgg) setFlacTotal(bytes, end);
    chain.cutShort |= end < format.frames;
    format.frames = end - first;
    chain.links.push_back({format, usualSpeakers(format.channels), [bytes = std::move(bytes), inOgg, first] {
                               return std::make_unique<FlacStream>(bytes, inOgg, first);
                           }});
    return true;
}

}  // namespace

// The mark is followed by the head of a block of type 0 and 34 bytes.
std::size_t findFlacStart(std::string_view bytes) {
    std::size_t at = bytes.find("fLaC");
    while (at != std::string_view::npos && (bigEndian(slice(bytes, at + 4, 4)) & 0x7fffffff) != 34)
        at = bytes.find("fLaC", at + 1);
    return at;
}

bool addOggFlacLink(std::string pages, Chain& chain) { return addFlacLink(std::move(pages), true, chain); }

void findFlacLinks(std::string_view file, Chain& chain) {
    for (std::string_view rest = slice(file, findFlacStart(file)); !rest.empty();) {
        const std::size_t size = 1 + std::min(findFlacStart(rest.substr(1)), rest.size() - 1);
        if (!addFlacLink(std::string(rest.substr(0, size)), false, chain)) chain.damaged = true;
        rest.remove_prefix(size);
    }
}

}  // namespace corsac::audio
