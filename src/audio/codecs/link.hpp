#pragma once

#include "audio/format.hpp"

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::audio {

// Decodes one link, from its start.
class Stream {
public:
    Stream() = default;
    virtual ~Stream() = default;
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;

    // The next few frames, interleaved, or none at the end. They last until the next call.
    virtual std::span<const float> next() = 0;
    // Goes to `frame` or shortly before it, and says where. After a failure, which gives -1, the stream is of no use.
    virtual std::int64_t seek(std::int64_t frame) = 0;
    // Whether it has passed over something that it could not decode.
    virtual bool metDamage() const { return false; }
};

// A stretch of a file with one codec, rate and set of channels. Most files have one. A chained Ogg file, or files that
// were joined end to end, have several.
struct Link {
    Format format;
    // A letter for each channel: L, R and C in front, l, r and c at the sides or behind, and B for the bass (LFE).
    std::string speakers;
    // Holds the link's bytes, and must outlive the streams that it gives. Safe on any thread.
    std::function<std::unique_ptr<Stream>()> open;
    bool isEightBit = false;  // it is stored as plain samples of one byte
};

// What was found in a file. Lengths are measured from the data wherever a header can be wrong about them.
struct Chain {
    std::vector<Link> links;
    bool cutShort = false;
    bool damaged = false;  // something between its start and its end is lost
};

// Each adds the links that it can play. They throw only for a file that is sound, but of a kind that cannot be used.
void findOggLinks(std::string_view file, Chain& chain);
void findMpegLinks(std::string_view file, Chain& chain);
void findFlacLinks(std::string_view file, Chain& chain);
void findWaveLinks(std::string_view file, Chain& chain);

// For the pages of one FLAC stream in an Ogg file. False if it cannot be played.
bool addOggFlacLink(std::string pages, Chain& chain);

// False if the file is no tracker's module.
bool addTrackerLink(std::string_view file, Chain& chain);

// Where the first FLAC stream starts, or npos.
std::size_t findFlacStart(std::string_view bytes);
// Whether it starts as WAV or another format of plain samples does.
bool isWave(std::string_view file);

// The order of the channels in FLAC, and in a WAV file that does not say. Empty for more than 8.
inline std::string usualSpeakers(int channels) {
    constexpr std::array orders = {"", "C", "LR", "LRC", "LRlr", "LRClr", "LRCBlr", "LRCBclr", "LRCBlrlr"};
    return channels < std::ssize(orders) ? orders[channels] : "";
}

}  // namespace corsac::audio
