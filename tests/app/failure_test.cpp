// A game whose GPU fails under `run`, and which then saves.

#include "support/display.hpp"
#include "support/expect.hpp"
#include "support/faults.hpp"

#include <corsac/app.hpp>
#include <corsac/draw.hpp>
#include <corsac/storage.hpp>

namespace {

using namespace corsac;

// Its GPU fails from the third frame on.
struct Doomed : App {
    std::function<void()> strike;
    int frames = 0;

    void draw(Draw& draw) override {
        if (++frames == 3) strike();
        draw.rect(0, 0, 4, 4);
    }
};

storage::Value progress(int frames) { return storage::Table{{"frames", frames}}; }

template <auto* function>
void expectSavesOutlast(VkResult result, const char* message) {
    storage::save("before", progress(0));
    Faults faults(result);
    Doomed game;
    game.strike = [&] { faults.on<function>(); };
    EXPECT_TRUE(failsWith(message, [&] { run(game, {.width = 32, .height = 32, .frames = 20}); }));
    EXPECT_GE(game.frames, 3);

    storage::save("after", progress(game.frames));
    EXPECT_EQ(storage::load("before"), progress(0));
    EXPECT_EQ(storage::load("after"), progress(game.frames));
    storage::remove("after");
}

}  // namespace

TEST(Failure, AGameCanSaveOnceItsGpuIsLostOrFull) {
    const Display display;
    const Draw keepsTheDevice({.width = 1, .height = 1});
    storage::useTemporaryFolder();
    for (const auto& [result, message] :
         {std::pair{VK_ERROR_DEVICE_LOST, "the GPU stopped answering while"},
          std::pair{VK_ERROR_OUT_OF_DEVICE_MEMORY, "the GPU ran out of memory while"}}) {
        SCOPED_TRACE(message);
        expectSavesOutlast<&vkAcquireNextImageKHR>(result, message);
        expectSavesOutlast<&vkQueueSubmit>(result, message);
        expectSavesOutlast<&vkQueuePresentKHR>(result, message);
    }
}
