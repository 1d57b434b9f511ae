// Ogg files. They are cut into links here, since vorbisfile and opusfile each follow a chain only if it is all of their
// own codec and no serial number comes twice, as one does when a file is joined to itself.

#include "audio/codecs/bytes.hpp"
#include "audio/codecs/link.hpp"
#include "audio/codecs/ogg_pages.hpp"
#include "base/fail.hpp"

#include <corsac/error.hpp>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <opusfile.h>
#include <vorbis/vorbisfile.h>

namespace corsac::audio {

namespace {

class VorbisStream : public Stream {
public:
    explicit VorbisStream(std::string_view pages) : cursor_{pages} {
        const ov_callbacks callbacks = {
            .read_func = [](void* to, std::size_t size, std::size_t count,
                            void* from) { return Cursor::of(from).read(to, size * count) / size; },
            .seek_func =
                [](void* in, ogg_int64_t distance, int whence) {
                    Cursor::of(in).seek(distance, whence);
                    return 0;
                },
            .tell_func = [](void* in) { return static_cast<long>(Cursor::of(in).offset); }};
        if (ov_open_callbacks(&cursor_, &file_, nullptr, 0, callbacks) != 0) fail("its Vorbis header is damaged");
    }
    ~VorbisStream() override { ov_clear(&file_); }

    Format format() {
        const vorbis_info& info = *ov_info(&file_, 0);
        return {static_cast<int>(info.rate), info.channels, ov_pcm_total(&file_, 0)};
    }

    std::span<const float> next() override {
        float** planes = nullptr;
        long frames = failed_ ? 0 : OV_HOLE;
        while (frames == OV_HOLE) frames = ov_read_float(&file_, &planes, 1024, nullptr);
        failed_ |= frames < 0;
        if (frames <= 0) return {};
        const int channels = ov_info(&file_, 0)->channels;
        samples_.resize(frames * channels);
        for (int channel = 0; channel < channels; ++channel)
            for (long i = 0; i < frames; ++i) samples_[i * channels + channel] = planes[channel][i];
        return samples_;
    }

    std::int64_t seek(std::int64_t frame) override { return !failed_ && ov_pcm_seek(&file_, frame) == 0 ? frame : -1; }

private:
    Cursor cursor_;
    OggVorbis_File file_{};
    bool failed_ = false;  // libvorbis divides by zero if it is used again after it has refused a codebook
    std::vector<float> samples_;
};

class OpusStream : public Stream {
public:
    explicit OpusStream(std::string_view pages)
        : file_(op_open_memory(reinterpret_cast<const unsigned char*>(pages.data()), pages.size(), nullptr), op_free) {
        if (!file_) fail("its Opus header is damaged");
    }

    Format format() const { return {48000, op_channel_count(file_.get(), 0), op_pcm_total(file_.get(), 0)}; }

    std::span<const float> next() override {
        int frames = OP_HOLE;
        while (frames == OP_HOLE)
            frames = op_read_float(file_.get(), samples_.data(), static_cast<int>(samples_.size()), nullptr);
        damaged_ |= frames < 0;
        return std::span(samples_).first(std::size_t{1} * std::max(frames, 0) * op_channel_count(file_.get(), 0));
    }

    // The decoder comes ever closer to what it would have given without a seek. opusfile allows it only 80 ms.
    std::int64_t seek(std::int64_t frame) override {
        const std::int64_t landing = std::max<std::int64_t>(frame - 9600, 0);
        return op_pcm_seek(file_.get(), landing) == 0 ? landing : -1;
    }

    bool metDamage() const override { return damaged_; }

private:
    std::unique_ptr<OggOpusFile, decltype(&op_free)> file_;
    std::array<float, 2048> samples_{};
    bool damaged_ = false;
};

template <class Codec>
bool addOggLink(std::string pages, Chain& chain) {
    constexpr std::array orders = {"", "C", "LR", "LCR", "LRlr", "LCRlr", "LCRlrB", "LCRlrcB", "LCRlrlrB"};
    Format format;
    try {
        format = Codec(pages).format();
    } catch (const Error&) {
        return false;
    }
    chain.links.push_back({format, format.channels < std::ssize(orders) ? orders[format.channels] : "",
                           [pages = std::move(pages)] { return std::make_unique<Codec>(pages); }});
    return true;
}

// The first stream of sound in a link, without the video or cover art that may be woven into it.
struct OggTrack {
    bool (*add)(std::string pages, Chain& chain) = nullptr;  // null until such a stream is found
    int serial = 0;
    long lastPage = 0;
    bool hasSound = false, ended = false;
    std::string pages;
};

OggTrack trackStartedBy(const ogg_page& page) {
    const std::string_view body = bodyOf(page);
    const int serial = ogg_page_serialno(&page);
    if (body.starts_with("\1vorbis")) return {addOggLink<VorbisStream>, serial};
    if (body.starts_with("OpusHead")) return {addOggLink<OpusStream>, serial};
    if (body.starts_with("\177FLAC")) return {addOggFlacLink, serial};
    return {};
}

}  // namespace

bool startsSound(const ogg_page& page) { return trackStartedBy(page).add != nullptr; }

void findOggLinks(std::string_view file, Chain& chain) {
    OggTrack track;
    const auto finishLink = [&] {
        if (track.add == nullptr || !track.add(std::move(track.pages), chain)) chain.damaged = true;
        track = {};
    };
    PageReader reader(file);
    bool pastFirstPages = false;
    for (ogg_page page; reader.next(page);) {
        // A link opens with the first page of each of its streams.
        const bool first = ogg_page_bos(&page) != 0;
        if (first && track.add != nullptr && !track.ended && reader.skipped()) chain.damaged = true;
        if (first && pastFirstPages) finishLink();
        pastFirstPages = !first;
        if (first && track.add == nullptr) track = trackStartedBy(page);
        if (track.add == nullptr) continue;
        // These are the pages of a link that has lost its first.
        if (track.ended && ogg_page_pageno(&page) == 1) chain.damaged = true;
        if (ogg_page_serialno(&page) != track.serial || (first && !track.pages.empty())) continue;

        // A recording of a broadcast skips from the headers to where the listener joined.
        const bool follows = first || ogg_page_pageno(&page) == track.lastPage + 1;
        if (!follows && (track.hasSound || reader.skipped())) chain.damaged = true;
        track.lastPage = ogg_page_pageno(&page);
        track.hasSound |= ogg_page_granulepos(&page) > 0;
        track.ended = ogg_page_eos(&page) != 0;
        track.pages.append(viewOf(page.header, page.header_len)).append(bodyOf(page));
    }
    chain.cutShort = reader.pageFollows();
    finishLink();
}

}  // namespace corsac::audio
