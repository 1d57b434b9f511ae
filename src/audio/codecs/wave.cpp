// WAV, and the other formats of plain samples that libsndfile reads. It believes a WAV file's sizes, which programs
// that write to a pipe or are interrupted leave wrong, so it is given a new file of only the format and the samples.

#include "audio/codecs/bytes.hpp"
#include "audio/codecs/link.hpp"
#include "base/fail.hpp"

#include <sndfile.h>

namespace corsac::audio {

namespace {

class WaveStream : public Stream {
public:
    explicit WaveStream(std::string_view bytes) : cursor_{bytes} {
        SF_VIRTUAL_IO io = {
            .get_filelen = [](void* in) -> sf_count_t { return std::ssize(Cursor::of(in).bytes); },
            .seek = [](sf_count_t distance, int whence, void* in) { return Cursor::of(in).seek(distance, whence); },
            .read = [](void* to, sf_count_t count,
                       void* from) { return static_cast<sf_count_t>(Cursor::of(from).read(to, count)); },
            .tell = [](void* in) { return Cursor::of(in).offset; }};
        file_.reset(sf_open_virtual(&io, SFM_READ, &info_, &cursor_));
        if (!file_) fail("it is damaged, or its samples are of an unknown kind; export it again as 16-bit PCM");
    }

    Format format() const { return {info_.samplerate, info_.channels, info_.frames}; }

    bool isEightBit() const {
        const int kind = info_.format & SF_FORMAT_SUBMASK;
        return kind == SF_FORMAT_PCM_U8 || kind == SF_FORMAT_PCM_S8;
    }

    std::string speakers() const {
        std::string letters = usualSpeakers(info_.channels);
        std::vector<int> map(info_.channels);
        const auto size = static_cast<int>(map.size() * sizeof(int));
        if (sf_command(file_.get(), SFC_GET_CHANNEL_MAP_INFO, map.data(), size) == SF_FALSE) return letters;
        for (std::size_t i = 0; i < letters.size(); ++i) letters[i] = letterOf(map[i], letters[i]);
        return letters;
    }

    std::span<const float> next() override {
        const sf_count_t frames = sf_readf_float(file_.get(), samples_.data(), std::ssize(samples_) / info_.channels);
        const std::span read = std::span(samples_).first(std::max<sf_count_t>(frames, 0) * info_.channels);
        for (const float sample : read)
            if (!(std::abs(sample) <= maxSample))
                fail("it is damaged (it has a sample of {}); export it again", sample);
        return read;
    }

    std::int64_t seek(std::int64_t frame) override { return sf_seek(file_.get(), frame, SEEK_SET); }

private:
    static char letterOf(int speaker, char otherwise) {
        switch (speaker) {
        case SF_CHANNEL_MAP_CENTER:
        case SF_CHANNEL_MAP_FRONT_CENTER: return 'C';
        case SF_CHANNEL_MAP_LFE: return 'B';
        case SF_CHANNEL_MAP_REAR_CENTER: return 'c';
        case SF_CHANNEL_MAP_REAR_LEFT:
        case SF_CHANNEL_MAP_SIDE_LEFT: return 'l';
        case SF_CHANNEL_MAP_REAR_RIGHT:
        case SF_CHANNEL_MAP_SIDE_RIGHT: return 'r';
        default: return otherwise;
        }
    }

    Cursor cursor_;
    SF_INFO info_{};
    std::unique_ptr<SNDFILE, decltype(&sf_close)> file_{nullptr, sf_close};
    std::array<float, 2048> samples_{};
};

void addWaveLink(std::string bytes, Chain& chain) {
    const WaveStream stream(bytes);
    chain.links.push_back({stream.format(), stream.speakers(),
                           [bytes = std::move(bytes)] { return std::make_unique<WaveStream>(bytes); },
                           stream.isEightBit()});
}

bool isRiff(std::string_view bytes) {
    return (bytes.starts_with("RIFF") || bytes.starts_with("RF64") || bytes.starts_with("BW64")) &&
           slice(bytes, 8, 4) == "WAVE";
}

// Whether `bytes` starts with a chunk that they hold whole, a tag, or another file.
bool startsChunk(std::string_view bytes) {
    if (isRiff(bytes) || bytes.starts_with("data") || bytes.starts_with("LIST") || bytes.starts_with("ID3") ||
        bytes.starts_with("TAG"))
        return true;
    return bytes.size() >= 8 && std::ranges::all_of(bytes.substr(0, 4), [](char c) { return c >= ' ' && c <= '~'; }) &&
           littleEndian(bytes.substr(4, 4)) <= bytes.size() - 8;
}

// A chunk of odd size is followed by a byte of padding, which some programs forget.
std::string_view afterChunk(std::string_view contents, std::size_t size) {
    const std::string_view rest = slice(contents, size);
    return size % 2 == 1 && !startsChunk(rest) ? slice(rest, 1) : rest;
}

// How many of the bytes after the head of the data chunk are samples. By the RIFF header, `outside` of them are not in
// the file.
std::size_t sampleBytes(std::string_view contents, std::uint64_t declared, std::size_t outside, Chain& chain) {
    constexpr std::uint64_t unknownFrom = 0x7f000000;  // programs that write to a pipe declare about 2 or 4 GiB
    if (declared > contents.size()) {
        chain.cutShort |= declared < unknownFrom;
        return contents.size();
    }
    const std::string_view rest = afterChunk(contents, declared);
    // An APE tag may have only a footer.
    if (startsChunk(rest) || (declared > 0 && rest.find("APETAGEX") != std::string_view::npos)) return declared;
    // Where the two sizes agree, players stop there. A little more is junk, and much more is likely to be sound.
    const bool agreed = declared > 0 && (rest.size() < 8 || rest.size() == outside || rest.size() + 1 == outside);
    if (!agreed) return contents.size();
    chain.damaged |= rest.size() > 4096 && rest.find_first_not_of('\0') != std::string_view::npos;
    return declared;
}

std::string chunkHead(const char* id, std::size_t size) {
    std::string head = id;
    for (int shift = 0; shift < 32; shift += 8) head += static_cast<char>(size >> shift);
    return head;
}

// Adds the WAV file at the start of `file`, and gives the next if one was joined to it.
std::string_view addRiff(std::string_view file, Chain& chain) {
    std::string_view format, samples, rest = slice(file, 12);
    const std::size_t outside = slice(file, 8 + littleEndian(slice(file, 4, 4))).size();
    std::uint64_t longSize = 0;
    while (rest.size() >= 8 && !isRiff(rest)) {
        const std::string_view id = rest.substr(0, 4), contents = rest.substr(8);
        std::size_t size = littleEndian(rest.substr(4, 4));
        if (id == "ds64") longSize = littleEndian(slice(contents, 8, 8));
        if (id == "fmt " && format.empty()) format = contents.substr(0, size & ~std::size_t{1});
        if (id == "data" && samples.empty()) {
            size = sampleBytes(contents, size == 0xffffffff && longSize > 0 ? longSize : size, outside, chain);
            samples = contents.substr(0, size);
        }
        rest = afterChunk(contents, size);
    }

    const std::uint64_t codec = littleEndian(slice(format, 0, 2));
    if (codec == 0x50 || codec == 0x55) {
        findMpegLinks(samples, chain);
    } else {
        std::string clean = chunkHead("RIFF", 20 + format.size() + samples.size()) + "WAVE";
        clean.append(chunkHead("fmt ", format.size())).append(format);
        clean.append(chunkHead("data", samples.size())).append(samples);
        addWaveLink(std::move(clean), chain);
    }
    return rest;
}

}  // namespace

bool isWave(std::string_view file) {
    constexpr std::array others = {"RIFX", "riff", "FORM", "caff", ".snd"};
    return isRiff(file) || std::ranges::count(others, file.substr(0, 4)) > 0;
}

void findWaveLinks(std::string_view file, Chain& chain) {
    if (!isRiff(file)) addWaveLink(std::string(file), chain);
    while (isRiff(file)) file = addRiff(file, chain);
}

}  // namespace corsac::audio
