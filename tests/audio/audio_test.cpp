#include <corsac/audio.hpp>

#include "audio/frame.hpp"
#include "os/process.hpp"
#include "support/expect.hpp"

#include <chrono>
#include <cstdlib>
#include <thread>

namespace corsac {

class Audio : public testing::Test {
protected:
    // SDL's disk driver stands in for a sound card, which is gone when a write fails, as each does to this file.
    Audio() {
        os::setVariable("SDL_AUDIO_DRIVER", "disk");
        os::setVariable("SDL_AUDIO_DISK_OUTPUT_FILE", "/proc/self/clear_refs");
    }
    ~Audio() override { audio::reset(); }

    const Sound tenth{std::vector<float>(9600, 0.25F), audio::sampleRate, 2};
};

TEST_F(Audio, EachHeadlessFrameMixesItsTime) {
    audio::update(0, true);
    const Voice voice = tenth.play({.volume = 0.5});
    for (int frame = 0; frame < 3; ++frame) audio::update(1.0 / 60, true);
    EXPECT_NEAR(voice.time(), 0.05, 1e-9);
    const std::vector<float> samples = audio::read();
    ASSERT_EQ(samples.size(), 4800U);
    EXPECT_NEAR(samples.back(), 0.125, 1e-3);
}

TEST_F(Audio, WarnsOnceAndPlaysOnWhenTheDeviceGoesAway) {
    audio::update(0, false);
    testing::internal::CaptureStderr();
    for (int i = 0; i < 3; ++i) {
        const Voice voice = tenth.play();
        for (int frame = 0; frame < 3000 && voice.isPlaying(); ++frame) {
            audio::update(0.01, false);
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        EXPECT_FALSE(voice.isPlaying());
    }
    const std::string log = testing::internal::GetCapturedStderr();
    EXPECT_NE(log.find("corsac: the audio device has gone away"), std::string::npos) << log;
    EXPECT_EQ(log.find("corsac:"), log.rfind("corsac:")) << log;
}

TEST_F(Audio, EmptyHandlesAreSafe) {
    Voice().stop();
    EXPECT_FALSE(Voice().isPlaying());
    EXPECT_TRUE(failsWith("never made", [] { Music().play(); }));
    Sound copy = tenth;
    copy.release();
    EXPECT_FALSE(tenth);
}

}  // namespace corsac
