#pragma once

typedef struct corsac_error_screen corsac_error_screen;
struct corsac_draw;
struct corsac_input;

// Whether an error in a window is to be shown there. `frames` is the run's limit, or negative for none.
bool corsac_error_screen_wanted(int frames);
// `draw` has a window. It and `input` must outlive the screen.
corsac_error_screen* corsac_error_screen_new(struct corsac_draw* draw, struct corsac_input* input, const char* report,
                                             size_t size, int frames);
void corsac_error_screen_free(corsac_error_screen* screen);
// The outcome is 0 while it stays open, 1 once it is closed, and 2 if the game is to restart.
int corsac_error_screen_show_frame(corsac_error_screen* screen, int* outcome);
// The game is started afresh once its script has ended.
void corsac_request_restart(void);
