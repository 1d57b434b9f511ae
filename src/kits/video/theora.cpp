#include "video/theora.hpp"

#include "audio/codecs/ogg_pages.hpp"
#include "base/fail.hpp"
#include "video/colors.hpp"

#include <theora/theoradec.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace corsac::video {

namespace {

constexpr double maxSeconds = 10'000'000;
constexpr const char* exportAgain = "copy or export it again";

// Joins the pages of one stream into packets.
class PacketReader {
public:
    explicit PacketReader(int serial) {
        if (ogg_stream_init(&state_, serial) != 0) throw std::bad_alloc();
    }
    ~PacketReader() { ogg_stream_clear(&state_); }
    PacketReader(const PacketReader&) = delete;
    PacketReader& operator=(const PacketReader&) = delete;

    // False for a page of another stream.
    bool add(ogg_page& page) { return ogg_stream_pagein(&state_, &page) == 0; }

    bool next(ogg_packet& packet) {
        int result = 0;
        while ((result = ogg_stream_packetout(&state_, &packet)) < 0) lostPages_ = true;
        return result > 0;
    }

    bool lostPages() const { return lostPages_; }

private:
    ogg_stream_state state_{};
    bool lostPages_ = false;
};

}  // namespace

struct TheoraFile::Headers {
    th_info info{};
    th_comment comment{};
    th_setup_info* setup = nullptr;

    Headers() {
        th_info_init(&info);
        th_comment_init(&comment);
    }
    ~Headers() {
        th_setup_free(setup);
        th_comment_clear(&comment);
        th_info_clear(&info);
    }
    Headers(const Headers&) = delete;
    Headers& operator=(const Headers&) = delete;

    void add(ogg_packet& packet) {
        if (th_decode_headerin(&info, &comment, &setup, &packet) <= 0) fail("its header is damaged; {}", exportAgain);
        if (info.frame_width > maxSide || info.frame_height > maxSide || info.pic_width == 0 || info.pic_height == 0)
            fail("it is {} by {} pixels; export it at 1 to {} each way", info.frame_width, info.frame_height, maxSide);
    }

    // A granule position holds the number of a key frame, and a count of the frames since.
    std::int64_t frameOf(std::int64_t granule) const {
        const std::int64_t key = granule >> info.keyframe_granule_shift;
        const bool countsFromOne = info.version_minor > 2 || (info.version_minor == 2 && info.version_subminor > 0);
        return key + (granule - (key << info.keyframe_granule_shift)) - (countsFromOne ? 1 : 0);
    }
};

TheoraFile::TheoraFile(std::string_view bytes) : headers_(std::make_unique<Headers>()) {
    audio::PageReader pages(bytes);
    std::optional<PacketReader> packets;
    std::size_t placed = 0;
    bool pastFirstPages = false;
    for (ogg_page page; pages.next(page);) {
        if (ogg_page_bos(&page) == 0) {
            pastFirstPages = true;
        } else if (pastFirstPages) {
            damage_ = "it is several files joined end to end; export them as one video";
            break;
        } else {
            if (!packets && audio::bodyOf(page).starts_with("\x80theora")) packets.emplace(ogg_page_serialno(&page));
            hasSound_ |= audio::startsSound(page);
        }
        if (!packets || !packets->add(page)) continue;
        for (ogg_packet packet; packets->next(packet);) {
            if (headers_->setup == nullptr) {
                headers_->add(packet);
            } else if (th_packet_isheader(&packet) == 0) {
                add({packet.packet, std::size_t(packet.bytes)}, th_packet_iskeyframe(&packet) > 0);
                if (packet.granulepos > 0)
                    placeAt(headers_->frameOf(packet.granulepos), std::exchange(placed, pictures_.size()));
            }
        }
        if (packets->lostPages() && damage_.empty())
            damage_ = fmt::format("it is damaged after {} of its pictures; {}", placed, exportAgain);
    }
    if (!packets) fail("it is damaged, or is not an Ogg Theora video; export it as one, which is usually named .ogv");
    if (pictures_.empty()) fail("it holds no pictures; {}", exportAgain);
    if (damage_.empty() && pages.pageFollows()) damage_ = fmt::format("it is cut short; {}", exportAgain);

    // A piece that was cut from a longer stream keeps that one's times.
    if (const std::int64_t first = pictures_.front().frame; double(first) > frameRate()) {
        for (Picture& picture : pictures_) picture.frame -= first;
        frames_ -= first;
    }
    if (duration() > maxSeconds) fail("it claims to be over the limit of {} s; {}", maxSeconds, exportAgain);
}

TheoraFile::~TheoraFile() = default;

// An empty packet repeats the frame before it.
void TheoraFile::add(std::span<const unsigned char> packet, bool isKey) {
    if (!packet.empty() && (isKey || !pictures_.empty())) {
        pictures_.push_back({packets_.size(), packet.size(), frames_, isKey ? pictureCount() : pictures_.back().key});
        packets_.insert(packets_.end(), packet.begin(), packet.end());
    }
    ++frames_;
}

// Some encoders leave out the packets of repeated frames, so only the end of a page tells where its pictures belong.
void TheoraFile::placeAt(std::int64_t lastFrame, std::size_t from) {
    const std::int64_t gap = std::min(lastFrame, std::int64_t{1} << 50) + 1 - frames_;
    if (gap <= 0) return;
    for (Picture& picture : std::span(pictures_).subspan(from)) picture.frame += gap;
    frames_ += gap;
}

int TheoraFile::width() const { return int(headers_->info.pic_width); }
int TheoraFile::height() const { return int(headers_->info.pic_height); }
double TheoraFile::frameRate() const { return double(headers_->info.fps_numerator) / headers_->info.fps_denominator; }

int TheoraFile::pictureAt(double seconds) const {
    constexpr double rounding = 1e-6;  // six steps of 1/60 s must reach the second of ten frames a second
    const double frame = seconds > 0 ? seconds * frameRate() + rounding : 0;
    const auto hasStarted = [&](const Picture& picture) { return double(picture.frame) <= frame; };
    return std::max(int(std::partition_point(pictures_.begin(), pictures_.end(), hasStarted) - pictures_.begin()), 1) -
           1;
}

struct TheoraDecoder::Context {
    std::unique_ptr<th_dec_ctx, decltype(&th_decode_free)> theora{nullptr, th_decode_free};
};

TheoraDecoder::TheoraDecoder(const TheoraFile& file) : file_(file), context_(std::make_unique<Context>()) {
    context_->theora.reset(th_decode_alloc(&file.headers_->info, file.headers_->setup));
    if (!context_->theora) fail("its header is damaged; {}", exportAgain);
}

TheoraDecoder::~TheoraDecoder() = default;

bool TheoraDecoder::stepTowards(int picture) {
    if (at_ == picture) return true;
    const int key = file_.pictures_[picture].key;
    at_ = at_ > picture ? key : std::max(at_ + 1, key);
    const TheoraFile::Picture& next = file_.pictures_[at_];
    ogg_packet packet = {.packet = const_cast<unsigned char*>(&file_.packets_[next.offset]),
                         .bytes = static_cast<long>(next.size),
                         .granulepos = -1};
    metDamage_ |= th_decode_packetin(context_->theora.get(), &packet, nullptr) < 0;
    return at_ == picture;
}

void TheoraDecoder::read(std::span<std::uint8_t> rgba) const {
    th_ycbcr_buffer planes = {};
    th_decode_ycbcr_out(context_->theora.get(), planes);
    const auto planeOf = [](const th_img_plane& plane) { return Plane{plane.data, plane.stride}; };
    const th_info& info = file_.headers_->info;
    toRgba({.luma = planeOf(planes[0]),
            .blue = planeOf(planes[1]),
            .red = planeOf(planes[2]),
            .halvesX = planes[1].width < planes[0].width,
            .halvesY = planes[1].height < planes[0].height,
            .x = int(info.pic_x),
            .y = int(info.pic_y),
            .width = file_.width(),
            .height = file_.height()},
           rgba);
}

}  // namespace corsac::video
