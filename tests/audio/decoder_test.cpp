#include "audio/decoder.hpp"

#include "files/read.hpp"
#include "files/user.hpp"
#include "support/expect.hpp"

#include <corsac/random.hpp>

#include <fmt/core.h>
#include <sndfile.h>

namespace corsac::audio {

namespace {

using namespace std::string_literals;
using Samples = std::vector<float>;

constexpr int mp3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, vorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS,
              opus = SF_FORMAT_OGG | SF_FORMAT_OPUS, flac = SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
              wav = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
constexpr std::array everyFormat = {mp3, vorbis, opus, flac, wav};

std::string encoded(int format, int rate, int channels, const Samples& samples) {
    const files::TemporaryFolder folder;
    const std::string path = folder.path() + "/tone";
    SF_INFO info = {.samplerate = rate, .channels = channels, .format = format};
    SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
    const std::size_t step = std::size_t{100} * channels;
    for (std::size_t i = 0; i < samples.size(); i += step)
        sf_write_float(file, &samples[i], static_cast<sf_count_t>(step));
    sf_close(file);
    return files::read(path).value();
}

double tone(double time) { return 0.3 * std::sin(2000 * time + 99 * time * time); }

// A rising tone, with noise in its first `noisy` seconds, so that the bit rate starts high and ends low.
std::string encodedTone(int format, int seconds, int rate = 48000, int channels = 1, double noisy = 0) {
    math::Random random(1);
    Samples samples;
    for (int i = 0; i < seconds * rate; ++i) {
        const double time = static_cast<double>(i) / rate;
        samples.insert(samples.end(), channels,
                       static_cast<float>(tone(time) + (time < noisy ? random.number(-0.3, 0.3) : 0)));
    }
    return encoded(format, rate, channels, samples);
}

struct Heard {
    Format format;
    Samples samples;
    std::string printed;
};

Heard heard(const std::string& bytes) {
    Heard all;
    testing::internal::CaptureStderr();
    EXPECT_NO_THROW({
        const EncodedFile file(bytes, "a.snd");
        all.format = file.format();
        all.samples.resize((all.format.frames + 100) * all.format.channels);
        all.samples.resize(Decoder(file).read(all.samples) * all.format.channels);
    });
    all.printed = testing::internal::GetCapturedStderr();
    return all;
}

testing::AssertionResult playsAs(const std::string& bytes, const Samples& expected) {
    const Heard got = heard(bytes);
    if (!got.printed.empty()) return testing::AssertionFailure() << "it printed " << got.printed;
    if (got.samples.size() != expected.size() || got.format.frames * got.format.channels != std::ssize(expected))
        return testing::AssertionFailure() << got.samples.size() << " samples, not " << expected.size();
    for (std::size_t i = 0; i < expected.size(); ++i)
        if (std::abs(got.samples[i] - expected[i]) > 1e-5) return testing::AssertionFailure() << "sample " << i;
    return testing::AssertionSuccess();
}

std::string junk(std::size_t size) {
    math::Random random(2);
    std::string bytes(size, '\0');
    for (char& byte : bytes) byte = static_cast<char>(static_cast<int>(random.number(0, 256)));
    return bytes;
}

std::string patched(std::string bytes, std::size_t at, const std::string& with) {
    return bytes.replace(at, with.size(), with);
}

}  // namespace

TEST(Decoder, PlaysJoinedFilesWholeAndWithNoGap) {
    for (const int format : everyFormat) {
        SCOPED_TRACE(format);
        const std::string a = encodedTone(format, 1), b = encodedTone(format, 2);
        Samples expected;
        for (const std::string& part : {a, b, b}) std::ranges::copy(heard(part).samples, std::back_inserter(expected));
        EXPECT_EQ(expected.size(), 5 * 48000);
        EXPECT_TRUE(playsAs(std::string(a).append(b).append(b), expected));
    }
}

TEST(Decoder, BringsLinksToTheHighestRateAndToStereo) {
    const Heard got = heard(encodedTone(vorbis, 1, 22000, 1) + encodedTone(opus, 1, 48000, 2));
    ASSERT_EQ(got.samples.size(), 2 * 96000);
    EXPECT_EQ(got.format.sampleRate, 48000);
    for (int second = 0; second < 2; ++second)
        for (int i = 2 * 1000; i < 2 * 47000; ++i)
            ASSERT_NEAR(got.samples[96000 * second + i], tone((i - i % 2) / 96000.0), 0.03) << second << " s and " << i;
}

TEST(Decoder, SeeksExactlyAtLowBitRatesAndAcrossLinks) {
    for (const int format : everyFormat) {
        const std::string bytes = encodedTone(format, 1, 16000) + encodedTone(format, 3, 48000, 2, 1);
        const Samples whole = heard(bytes).samples;
        const EncodedFile file(bytes, "a.snd");
        Decoder decoder(file);
        Samples piece(2000);
        for (std::int64_t frame = file.format().frames - 1000; frame >= 0; frame -= 4789) {
            decoder.seek(frame);
            ASSERT_EQ(decoder.read(piece), 1000);
            for (int i = 0; i < 2000; ++i)
                ASSERT_NEAR(piece[i], whole[2 * frame + i], format == opus ? 1e-2 : 1e-5) << format << " at " << frame;
        }
    }
}

TEST(Decoder, PassesOverTagsCoverArtAndJunk) {
    const std::string art = "\xff\xd8\xff\xe0" + junk(32764), id3 = "ID3\3\0\0\0\2\0\0"s + art;
    for (const int format : everyFormat) {
        SCOPED_TRACE(format);
        const std::string file = encodedTone(format, 1);
        const Samples clean = heard(file).samples;
        EXPECT_TRUE(playsAs(std::string(id3).append(file).append("TAG").append(125, ' '), clean));
        EXPECT_TRUE(playsAs(std::string(file).append(art).append("APETAGEX").append(24, '\0'), clean));
        EXPECT_TRUE(format == wav || playsAs(art + file, clean));
    }
}

TEST(Decoder, CountsTheFramesOfAnMp3FileWhateverItsHeaderSays) {
    const std::string file = encodedTone(mp3, 4, 48000, 1, 1);
    const Samples clean = heard(file).samples;
    const std::size_t header = file.find("Xing");
    EXPECT_TRUE(playsAs(patched(file, header + 12, "\0\0\1\0"s), clean));

    // With a wrong count of frames the padding stays, and with no header so does the encoder's delay.
    constexpr std::ptrdiff_t delay = 576 + 529;
    const Samples bare = heard(file.substr(file.find(file.substr(0, 2), file.find("LAME") + 36))).samples;
    ASSERT_GE(bare.size(), delay + clean.size());
    const Samples padded(bare.begin() + delay, bare.end());
    EXPECT_EQ(Samples(padded.begin(), padded.begin() + std::ssize(clean)), clean);
    for (const std::string& count : {"\0\0\0\5"s, "\0\1\0\0"s})
        EXPECT_TRUE(playsAs(patched(file, header + 8, count), padded));
}

TEST(Decoder, ReadsWavFilesWithWrongSizesAndOddChunks) {
    const std::string file = encodedTone(wav, 1, 8000);
    const Samples clean = heard(file).samples;
    for (const std::string& size : {"\0\0\0\0"s, "\xff\xff\xff\xff"s, "\0\xf0\xff\x7f"s}) {
        EXPECT_TRUE(playsAs(patched(file, 4, size), clean));
        EXPECT_TRUE(playsAs(patched(patched(file, 4, size), 40, size), clean));
    }
    EXPECT_TRUE(playsAs(patched(file, 40, "\0\1\0\0"s), clean));
    EXPECT_TRUE(playsAs(std::string(file).insert(36, "note\3\0\0\0abc\0"s), clean));
    EXPECT_TRUE(playsAs(std::string(file).insert(36, "note\3\0\0\0abc"s), clean));
    EXPECT_TRUE(playsAs(file.substr(0, 12) + file.substr(36) + file.substr(12, 24), clean));
    EXPECT_TRUE(playsAs(encodedTone(SF_FORMAT_WAVEX | SF_FORMAT_PCM_16, 1, 8000), clean));
    EXPECT_TRUE(playsAs(encodedTone(SF_FORMAT_RF64 | SF_FORMAT_PCM_16, 1, 8000), clean));
}

TEST(Decoder, MeasuresAFlacFileWhoseHeaderHasNoLengthOrTooShortAOne) {
    const std::string file = encodedTone(flac, 2);
    for (const std::string& total : {"\0\0\0\0"s, "\0\0\1\0"s})
        EXPECT_TRUE(playsAs(patched(file, 22, total), heard(file).samples));
}

TEST(Decoder, MixesSurroundDownToStereo) {
    Samples samples;
    for (int i = 0; i < 100; ++i) samples.insert(samples.end(), {0.5F, 0, 0.25F, 0.9F, 0, 0.125F});
    const Heard got = heard(encoded(flac, 8000, 6, samples));
    ASSERT_EQ(got.samples.size(), 200);
    EXPECT_NEAR(got.samples[0], (0.5 + 0.25 * 0.7071) / 2.4142, 1e-4);
    EXPECT_NEAR(got.samples[1], (0.25 + 0.125) * 0.7071 / 2.4142, 1e-4);
}

TEST(Decoder, PlaysWhatThereIsOfAFileThatIsCutShortOrDamaged) {
    for (const int format : everyFormat) {
        SCOPED_TRACE(format);
        const std::string file = encodedTone(format, 4, 48000, 1, 4);
        const Samples clean = heard(file).samples;
        const Heard cut = heard(file.substr(0, file.size() * 2 / 3 + 1));
        EXPECT_GT(cut.format.frames, 48000);
        EXPECT_EQ(cut.samples, Samples(clean.begin(), clean.begin() + cut.format.frames));
        EXPECT_EQ(cut.printed,
                  fmt::format("corsac: \"a.snd\" is cut short, so it ends after {:.2f} s; copy or export it again\n",
                              cut.format.seconds(cut.format.frames)));
        if (format == wav) continue;

        for (const std::size_t at : {file.size() / 6, file.size() / 2}) {
            const Heard holed = heard(patched(file, at, std::string(1000, '\0')));
            ASSERT_GT(holed.samples.size(), 48000);
            EXPECT_NEAR(holed.samples.back(), clean.back(), 0.05);
            EXPECT_EQ(holed.printed,
                      "corsac: \"a.snd\" is damaged, so a part of it is not heard; copy or export it again\n");
        }
    }
}

TEST(Decoder, DoesNotTakeJunkForSound) {
    EXPECT_TRUE(failsWith("FLAC, MP3 or tracker file", [] { EncodedFile(junk(1 << 20), "a.mp3"); }));
}

}  // namespace corsac::audio
