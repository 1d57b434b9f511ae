#include "audio/decoder.hpp"

#include "files/read.hpp"
#include "files/user.hpp"
#include "support/expect.hpp"

#include <corsac/random.hpp>

#include <sndfile.h>

namespace corsac::audio {

namespace {

// Four seconds of a rising tone, with noise in the first, so that the bit rate starts high and ends low.
std::string encoded(int format) {
    constexpr int rate = 44100;
    math::Random random(1);
    std::vector<float> samples(std::size_t{4} * rate);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double t = static_cast<double>(i) / rate;
        samples[i] = static_cast<float>(0.3 * std::sin(2000 * t + 99 * t * t) + (t < 1 ? random.number(-0.3, 0.3) : 0));
    }
    const files::TemporaryFolder folder;
    const std::string path = folder.path() + "/tone";
    SF_INFO info = {.samplerate = rate, .channels = 1, .format = format};
    SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
    for (std::size_t i = 0; i < samples.size(); i += 100) sf_write_float(file, &samples[i], 100);
    sf_close(file);
    return files::read(path).value();
}

constexpr int mp3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, vorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS;

}  // namespace

TEST(Decoder, SeeksExactlyAtLowBitRatesAndInTheLastOggPage) {
    for (const int format : {mp3, vorbis}) {
        const std::string file = encoded(format);
        Decoder decoder(file);
        std::vector<float> whole(decoder.format().frames), piece(100);
        ASSERT_EQ(decoder.read(whole), std::ssize(whole));
        for (std::int64_t frame = std::ssize(whole) - 100; frame >= 0; frame -= 4999) {
            decoder.seek(frame);
            ASSERT_EQ(decoder.read(piece), 100);
            for (int i = 0; i < 100; ++i) ASSERT_NEAR(piece[i], whole[frame + i], 1e-5) << format << " at " << frame;
        }
    }
}

TEST(Decoder, DoesNotQuietlyCutAnMp3FileWhoseLengthItGuessedShort) {
    std::string file = encoded(mp3);
    const std::string frameStart = file.substr(0, 2);
    file.erase(0, file.find(frameStart, file.find("LAME") + 36));  // the frame that holds the header
    std::vector<float> samples(1'000'000);
    EXPECT_TRUE(failsWith("variable bit rate", [&] { Decoder(file).read(samples); }));
}

}  // namespace corsac::audio
