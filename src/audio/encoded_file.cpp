#include "audio/encoded_file.hpp"

#include "audio/codecs/bytes.hpp"
#include "base/fail.hpp"

namespace corsac::audio {

namespace {

constexpr std::int64_t maxFileSeconds = 10'000'000;

// Taggers put these before a file of any format.
std::string_view withoutId3v2(std::string_view file) {
    while (file.starts_with("ID3") && file.size() > 10) {
        std::size_t size = 0;
        for (const char digit : file.substr(6, 4)) size = size << 7 | (digit & 0x7f);
        const bool hasFooter = (file[5] & 0x10) != 0;
        // Of a tag whose size is wrong, only the head is dropped, and the rest is passed over as junk.
        file = slice(file, 10 + (size < file.size() ? size + (hasFooter ? 10 : 0) : 0));
    }
    return file;
}

Chain chainOf(std::string_view file) {
    using namespace std::string_view_literals;
    Chain chain;
    if (!file.starts_with("ID3") && !isWave(file) && addTrackerLink(file, chain)) return chain;
    file = withoutId3v2(file);
    const std::string_view head = file.substr(0, 65536);
    if (isWave(file))
        findWaveLinks(file, chain);
    else if (head.find("OggS\0"sv) != std::string_view::npos)
        findOggLinks(file, chain);
    else if (findFlacStart(head) != std::string_view::npos)
        findFlacLinks(file, chain);
    else
        findMpegLinks(file, chain);
    return chain;
}

void checkLink(const Link& link) {
    const Format& format = link.format;
    if (link.speakers.empty()) fail("it has {} channels, over the limit of 8; export it as stereo", format.channels);
    if (format.sampleRate < minRate || format.sampleRate > maxRate)
        fail("its rate is {} Hz; export it at {} to {} Hz", format.sampleRate, minRate, maxRate);
}

}  // namespace

EncodedFile::EncodedFile(std::string_view bytes, std::string path) : path_(std::move(path)), bytes_(bytes.size()) {
    Chain chain = chainOf(bytes);
    if (chain.links.empty())
        fail("it is damaged, or is not a WAV, Ogg, FLAC, MP3 or tracker file; export it as one of those");
    links_ = std::move(chain.links);
    // A whole file with no samples keeps one link, for its format.
    const auto isEmpty = [](const Link& link) { return link.format.frames <= 0; };
    if (std::ranges::all_of(links_, isEmpty)) {
        if (chain.cutShort || chain.damaged) fail("it holds no samples; export it again");
        links_.erase(links_.begin() + 1, links_.end());
        links_.front().format.frames = 0;
    } else {
        std::erase_if(links_, isEmpty);
    }
    for (const Link& link : links_) {
        checkLink(link);
        format_.sampleRate = std::max(format_.sampleRate, link.format.sampleRate);
        format_.channels = std::max(format_.channels, std::min(link.format.channels, 2));
    }
    for (const Link& link : links_) {
        const Format& own = link.format;
        if (format_.seconds(format_.frames) + own.seconds(own.frames) > maxFileSeconds)
            fail("it claims to be over the limit of {} s, so it is damaged; export it again", maxFileSeconds);
        format_.frames += own.frames * format_.sampleRate / own.sampleRate;
        starts_.push_back(format_.frames);
    }

    if (chain.cutShort) {
        warned_ = true;
        warn(fmt::format("\"{}\" is cut short, so it ends after {:.2f} s; copy or export it again", path_,
                         format_.seconds(format_.frames)));
    }
    if (chain.damaged) reportDamage();
}

void EncodedFile::reportDamage() const {
    if (!warned_.exchange(true))
        warn(fmt::format("\"{}\" is damaged, so a part of it is not heard; copy or export it again", path_));
}

}  // namespace corsac::audio
