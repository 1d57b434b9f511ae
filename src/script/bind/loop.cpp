#include "app/loop.hpp"
#include "base/settings.hpp"
#include "script/boundary.hpp"

extern "C" {
#include "script/c/window.h"

#include "script/c/input.h"
#include "script/c/loop.h"
}

using namespace corsac;
using namespace corsac::script;

namespace {

Loop& get(corsac_loop* loop) { return *reinterpret_cast<Loop*>(loop); }

RunOptions fromC(const corsac_run_options& options) {
    const auto ifGiven = [](bool given, int value) { return given ? std::optional(value) : std::nullopt; };
    return {.width = ifGiven(options.hasWidth, options.width),
            .height = ifGiven(options.hasHeight, options.height),
            .fullscreen = options.fullscreen,
            .msaa = options.msaa,
            .headless = options.headless,
            .frames = ifGiven(options.hasFrames, options.frames),
            .fixedStep = options.fixedStep};
}

}  // namespace

double corsac_now() { return now(); }

bool corsac_started_headless() { return settings().headless; }

int corsac_run_options_settle(corsac_run_options* options) {
    return guarded([&] {
        const RunOptions plan = settled(fromC(*options));
        *options = {.hasWidth = true,
                    .hasHeight = true,
                    .hasFrames = plan.frames.has_value(),
                    .headless = plan.headless,
                    .fullscreen = plan.fullscreen,
                    .width = plan.width.value(),
                    .height = plan.height.value(),
                    .frames = plan.frames.value_or(0),
                    .msaa = plan.msaa,
                    .fixedStep = plan.fixedStep};
    });
}

corsac_loop* corsac_loop_new(corsac_draw* draw, corsac_input* input, const corsac_run_options* options) {
    return reinterpret_cast<corsac_loop*>(created(
        [&] { return Loop(*reinterpret_cast<Draw*>(draw), *reinterpret_cast<Input*>(input), fromC(*options)); }));
}

void corsac_loop_free(corsac_loop* loop) { delete &get(loop); }

int corsac_loop_begin_frame(corsac_loop* loop, corsac_loop_step* step) {
    return guarded([&] { *step = {get(loop).beginFrame(), get(loop).clock().dt()}; });
}

bool corsac_loop_begin_fixed_step(corsac_loop* loop) { return get(loop).beginFixedStep(); }

int corsac_loop_begin_draw(corsac_loop* loop) {
    return guarded([&] { get(loop).beginDraw(); });
}

int corsac_loop_end_frame(corsac_loop* loop) {
    return guarded([&] { get(loop).endFrame(); });
}

bool corsac_loop_is_over(corsac_loop* loop) { return get(loop).isOver(); }

int corsac_loop_finish(corsac_loop* loop) {
    return guarded([&] { get(loop).finish(); });
}

void corsac_loop_quit(corsac_loop* loop) { get(loop).quit(); }

double corsac_loop_interpolation(corsac_loop* loop) { return get(loop).clock().interpolation(); }
