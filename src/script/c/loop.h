#pragma once

// Needs window.h and input.h.

typedef struct corsac_loop corsac_loop;
struct corsac_draw;

// A `has` field says whether the game gave that option.
typedef struct {
    bool hasWidth, hasHeight, hasFrames, headless, fullscreen;
    int width, height, frames, msaa;
    double fixedStep;
} corsac_run_options;

// Whether another frame has begun, and its time step.
typedef struct {
    bool begun;
    double dt;
} corsac_loop_step;

double corsac_now(void);
// Whether the command line asks for a headless run.
bool corsac_started_headless(void);
int corsac_run_options_settle(corsac_run_options* options);

// `draw` and `input` must outlive the loop.
corsac_loop* corsac_loop_new(struct corsac_draw* draw, corsac_input* input, const corsac_run_options* options);
void corsac_loop_free(corsac_loop* loop);
int corsac_loop_begin_frame(corsac_loop* loop, corsac_loop_step* step);
bool corsac_loop_begin_fixed_step(corsac_loop* loop);
int corsac_loop_begin_draw(corsac_loop* loop);
int corsac_loop_end_frame(corsac_loop* loop);
bool corsac_loop_is_over(corsac_loop* loop);
int corsac_loop_finish(corsac_loop* loop);
void corsac_loop_quit(corsac_loop* loop);
double corsac_loop_interpolation(corsac_loop* loop);
