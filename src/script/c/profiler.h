#pragma once

// Needs draw.h.

typedef struct {
    const char* name;
    double cpuMs, gpuMs;
    int drawCalls;
} corsac_pass_profile;

typedef struct {
    const char* reason;
    int count;
} corsac_batch_break;

typedef struct {
    double frame;
    int passCount, breakCount;
    corsac_pass_profile passes[16];
    corsac_batch_break breaks[16];
} corsac_frame_profile;

void corsac_draw_set_profiling(corsac_draw* draw, bool profiling);
int corsac_draw_profile(corsac_draw* draw, corsac_frame_profile* out);
