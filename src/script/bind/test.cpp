#include "script/handles.hpp"
#include "testing/stepper.hpp"

#include <corsac/test.hpp>

#include <algorithm>

extern "C" {
#include "script/c/input.h"
#include "script/c/loop.h"
#include "script/c/test.h"
}

using namespace corsac;
using namespace corsac::script;

namespace {

test::Stepper& get(corsac_stepper* stepper) { return *reinterpret_cast<test::Stepper*>(stepper); }
Input& inputOf(corsac_input* input) { return *reinterpret_cast<Input*>(input); }

}  // namespace

corsac_stepper* corsac_stepper_new(double seed) {
    return reinterpret_cast<corsac_stepper*>(created([&] { return test::Stepper(static_cast<std::int64_t>(seed)); }));
}

void corsac_stepper_free(corsac_stepper* stepper) { delete &get(stepper); }

int corsac_stepper_tap(corsac_stepper* stepper, corsac_input* input, const char* control, int frames) {
    return guarded([&] { get(stepper).tap(inputOf(input), control, frames); });
}

int corsac_stepper_before_frame(corsac_stepper* stepper, const char* call, bool ended) {
    return guarded([&] { get(stepper).beforeFrame(call, ended); });
}

int corsac_stepper_after_frame(corsac_stepper* stepper, corsac_input* input) {
    return guarded([&] { get(stepper).afterFrame(inputOf(input)); });
}

int corsac_test_end_skipped_frame(corsac_loop* loop, corsac_draw* draw) {
    return guarded([&] { test::endSkippedFrame(*reinterpret_cast<Loop*>(loop), get(draw)); });
}

int corsac_test_check_frames(const char* call, const char* name, int frames, int least) {
    return guarded([&] { test::checkFrames(call, name, frames, least); });
}

int corsac_test_fail_to_wait(const char* call, int limit) {
    return guarded([&] { test::failToWait(call, limit); });
}

int corsac_test_last_picture(const char* call, corsac_draw* draw, int* out) {
    return guarded([&] {
        const Pixels& picture = test::lastPicture(call, get(draw));
        out[0] = picture.width;
        out[1] = picture.height;
        setResult({picture.rgba.begin(), picture.rgba.end()});
    });
}

int corsac_test_pixel(corsac_draw* draw, int x, int y, int* out) {
    return guarded([&] { std::ranges::copy(test::pixelOf(get(draw), x, y), out); });
}

int corsac_test_matches_image(int width, int height, const uint8_t* rgba, const char* path, int tolerance,
                              double share) {
    return guarded([&] {
        const std::size_t size = std::size_t{4} * std::max(width, 0) * std::max(height, 0);
        test::matchesImage({width, height, {rgba, rgba + size}}, path, {tolerance, share});
    });
}
