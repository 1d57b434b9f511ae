#pragma once

// Needs window.h, input.h and loop.h.

typedef struct corsac_stepper corsac_stepper;

corsac_stepper* corsac_stepper_new(double seed);
void corsac_stepper_free(corsac_stepper* stepper);
int corsac_stepper_tap(corsac_stepper* stepper, corsac_input* input, const char* control, int frames);
int corsac_stepper_before_frame(corsac_stepper* stepper, const char* call, bool ended);
int corsac_stepper_after_frame(corsac_stepper* stepper, corsac_input* input);

int corsac_test_end_skipped_frame(corsac_loop* loop, struct corsac_draw* draw);
int corsac_test_check_frames(const char* call, const char* name, int frames, int least);
int corsac_test_fail_to_wait(const char* call, int limit);
// Gives the size in `out`, and leaves the bytes as the result.
int corsac_test_last_picture(const char* call, struct corsac_draw* draw, int* out);
int corsac_test_pixel(struct corsac_draw* draw, int x, int y, int* out);
int corsac_test_matches_image(int width, int height, const uint8_t* rgba, const char* path, int tolerance,
                              double share);
