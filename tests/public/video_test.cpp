#include <corsac/assets.hpp>
#include <corsac/audio.hpp>
#include <corsac/draw.hpp>
#include <corsac/error.hpp>
#include <corsac/microphone.hpp>
#include <corsac/video.hpp>

#include <gtest/gtest.h>

namespace corsac {
namespace {

class Media : public testing::Test {
protected:
    Media() { audio::setHeadless(true); }
    ~Media() override { audio::reset(); }
};

TEST_F(Media, CopiesShareAVideoWhoseSoundEndsWithTheLast) {
    Draw draw({.width = 8, .height = 8});
    Assets assets(draw);
    Video kept;
    EXPECT_THROW(kept.play(), Error);
    {
        const Video video(assets, "tests/lua/tests/video/counter.ogv", {.loop = true});
        video.play();
        kept = video;
    }
    audio::setGroupEffects("video", {.chorus = Chorus{}, .echo = Echo{.delay = 0.1}});
    audio::advance(2.5);
    EXPECT_NEAR(kept.time(), 0.5, 1e-6);
    EXPECT_EQ(kept.texture().width(), 32);
    EXPECT_EQ(audio::voiceCount(), 1);
    kept = {};
    EXPECT_EQ(audio::voiceCount(), 0);
}

TEST_F(Media, AHeadlessRunHasNoMicrophone) {
    const Microphone microphone({.sampleRate = 8000});
    EXPECT_TRUE(audio::microphones().empty());
    EXPECT_FALSE(microphone.isRecording());
    EXPECT_EQ(microphone.problem(), "a headless run has no microphone");
    EXPECT_TRUE(microphone.read().empty());
}

}  // namespace
}  // namespace corsac
