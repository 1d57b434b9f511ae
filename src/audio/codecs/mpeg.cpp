// MP3, and MPEG layers 1 and 2. Every frame is counted when the file is loaded, since a Xing header may be absent or
// wrong, and tells only of the first of several files that were joined.

#include "audio/codecs/bytes.hpp"
#include "audio/codecs/link.hpp"

#include <mpg123.h>

#include <optional>
#include <utility>

namespace corsac::audio {

namespace {

class Mpg123 {
public:
    Mpg123() {
        if (!handle_) throw std::bad_alloc();
        mpg123_param(*this, MPG123_FLAGS,
                     MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_SKIP_ID3V2 | MPG123_IGNORE_INFOFRAME |
                         MPG123_IGNORE_STREAMLENGTH,
                     0);
        mpg123_param(*this, MPG123_RESYNC_LIMIT, -1, 0);
        mpg123_param(*this, MPG123_INDEX_SIZE, 0, 0);
        mpg123_replace_reader_handle(
            *this,
            [](void* from, void* to, std::size_t count) {
                return static_cast<mpg123_ssize_t>(Cursor::of(from).read(to, count));
            },
            [](void* in, off_t distance, int whence) {
                return static_cast<off_t>(Cursor::of(in).seek(distance, whence));
            },
            nullptr);
    }

    bool open(std::string_view bytes) {
        cursor_ = {bytes};
        return mpg123_open_handle(*this, &cursor_) == MPG123_OK;
    }

    operator mpg123_handle*() const { return handle_.get(); }  // NOLINT(google-explicit-constructor)

private:
    Cursor cursor_;
    std::unique_ptr<mpg123_handle, decltype(&mpg123_delete)> handle_{mpg123_new(nullptr, nullptr), mpg123_delete};
};

// What all the frames of a link have in common.
struct MpegKind {
    int sampleRate = 0, channels = 0, layer = 0, frameSamples = 0;
    friend bool operator==(const MpegKind&, const MpegKind&) = default;
};

// What an encoder says of its file, in a first frame that holds no sound.
struct EncoderHeader {
    std::uint64_t frames = 0;
    std::int64_t lead = 0, tail = 0;  // the samples to drop from each end of those frames
};

std::optional<EncoderHeader> encoderHeaderIn(std::string_view frame, const MpegKind& kind) {
    if (kind.layer != 3) return std::nullopt;
    if (slice(frame, 36, 4) == "VBRI") return EncoderHeader{};
    const std::size_t sideInfo = kind.frameSamples == 1152 ? (kind.channels == 2 ? 32 : 17) : 8 * kind.channels + 1;
    const std::string_view tag = slice(frame, 4 + sideInfo);
    if (!tag.starts_with("Xing") && !tag.starts_with("Info")) return std::nullopt;

    // The flags tell which are there of the count of frames, that of bytes, a seek table and a quality.
    const std::uint64_t flags = bigEndian(slice(tag, 4, 4));
    const auto field = [&](int bit, std::size_t size) { return (flags >> bit & 1) * size; };
    EncoderHeader header{.frames = bigEndian(slice(tag, 8, field(0, 4)))};
    const std::string_view lame = slice(tag, 8 + field(0, 4) + field(1, 4) + field(2, 100) + field(3, 4));
    if (lame.size() < 24 || lame[0] == '\0') return header;
    constexpr std::int64_t decoderDelay = 529;
    const auto gaps = static_cast<std::int64_t>(bigEndian(lame.substr(21, 3)));
    header.lead = (gaps >> 12) + decoderDelay;
    header.tail = std::max<std::int64_t>((gaps & 0xfff) - decoderDelay, 0);
    return header;
}

// A link's frames of sound, with nothing between them.
struct MpegTrack {
    MpegKind kind;
    EncoderHeader header;
    std::string bytes;
    std::vector<std::uint32_t> starts;
};

class MpegStream : public Stream {
public:
    explicit MpegStream(const MpegTrack& track) : track_(track) { openAt(0); }

    std::span<const float> next() override {
        while (true) {
            unsigned char* bytes = nullptr;
            std::size_t size = 0;
            const int status = mpg123_decode_frame(decoder_, nullptr, &bytes, &size);
            if (status == MPG123_NEW_FORMAT) continue;
            if (status != MPG123_OK) return {};
            const std::span samples(reinterpret_cast<const float*>(bytes), size / sizeof(float));
            const std::int64_t dropped = std::min(toDrop_, std::ssize(samples));
            toDrop_ -= dropped;
            if (dropped < std::ssize(samples)) return samples.subspan(dropped);
        }
    }

    std::int64_t seek(std::int64_t frame) override { return openAt(frame) ? frame : -1; }

private:
    // A frame overlaps the two before it, and each of those keeps up to 511 bytes of its data in yet earlier ones.
    bool openAt(std::int64_t frame) {
        constexpr std::int64_t runUpBytes = 2048;
        const std::vector<std::uint32_t>& starts = track_.starts;
        const std::int64_t sample = frame + track_.header.lead;
        const std::int64_t overlapped =
            std::clamp<std::int64_t>(sample / track_.kind.frameSamples - 2, 0, std::ssize(starts) - 1);
        std::int64_t first = overlapped;
        while (first > 0 && starts[overlapped] - starts[first] < runUpBytes) --first;
        toDrop_ = (sample - first * track_.kind.frameSamples) * track_.kind.channels;
        return decoder_.open(slice(track_.bytes, starts[first]));
    }

    const MpegTrack& track_;
    Mpg123 decoder_;
    std::int64_t toDrop_ = 0;
};

// Frames of one kind that follow each other directly.
struct MpegRun {
    MpegKind kind;
    std::vector<std::string_view> frames;
};

// The first run in `bytes`, past any tags and junk. mpg123 takes more care over a stream's first frame than over one
// that it finds after a gap, so it is opened again for each run.
MpegRun firstRunIn(std::string_view bytes, Mpg123& reader) {
    MpegRun run;
    if (!reader.open(bytes)) return run;
    while (true) {
        const int status = mpg123_framebyframe_next(reader);
        mpg123_frameinfo info{};
        std::size_t bodySize = 0;
        if ((status != MPG123_OK && status != MPG123_NEW_FORMAT) ||
            mpg123_framedata(reader, nullptr, nullptr, &bodySize) != MPG123_OK)
            return run;
        const std::string_view frame = slice(bytes, mpg123_framepos(reader), 4 + bodySize);
        if (frame.size() < 4 + bodySize || mpg123_info(reader, &info) != MPG123_OK) return run;
        const MpegKind kind = {static_cast<int>(info.rate), info.mode == MPG123_M_MONO ? 1 : 2, info.layer,
                               mpg123_spf(reader)};
        if (!run.frames.empty() && (kind != run.kind || frame.begin() != run.frames.back().end())) return run;
        run.kind = kind;
        run.frames.push_back(frame);
    }
}

void addMpegLink(MpegTrack track, Chain& chain) {
    const auto count = std::ssize(track.starts);
    // With another count, the last frame is not the one that the encoder padded.
    const std::int64_t tail = track.header.frames == track.starts.size() ? track.header.tail : 0;
    const Format format = {track.kind.sampleRate, track.kind.channels,
                           count * track.kind.frameSamples - track.header.lead - tail};
    if (format.frames <= 0) return;
    chain.links.push_back({format, usualSpeakers(format.channels),
                           [track = std::move(track)] { return std::make_unique<MpegStream>(track); }});
}

}  // namespace

void findMpegLinks(std::string_view file, Chain& chain) {
    Mpg123 reader;
    MpegTrack track;
    bool afterGap = false;
    const auto finishLink = [&] {
        if (afterGap && track.starts.size() < track.header.frames) {
            chain.damaged = true;
            track.header.frames = track.starts.size();
        }
        addMpegLink(std::exchange(track, {}), chain);
        afterGap = false;
    };
    for (std::string_view rest = file;;) {
        const MpegRun run = firstRunIn(rest, reader);
        if (run.frames.empty()) break;
        // Cover art and other junk can look like a frame or two.
        constexpr std::size_t convincing = 3;
        if (run.frames.size() < convincing && run.kind != track.kind && run.frames[0].begin() != rest.begin()) {
            rest = {run.frames[0].begin() + 1, file.end()};
            continue;
        }
        for (const std::string_view& frame : run.frames) {
            const std::optional<EncoderHeader> header = encoderHeaderIn(frame, run.kind);
            if (header || run.kind != track.kind) {
                finishLink();
                track = {run.kind, header.value_or(EncoderHeader{})};
            } else if (&frame == run.frames.data()) {
                afterGap = true;
            }
            if (header) continue;
            track.starts.push_back(static_cast<std::uint32_t>(track.bytes.size()));
            track.bytes += frame;
        }
        rest = {run.frames.back().end(), file.end()};
        chain.cutShort = rest.starts_with(run.frames.back().substr(0, 2));
    }
    finishLink();
}

}  // namespace corsac::audio
