#pragma once

typedef struct corsac_window corsac_window;

typedef struct {
    int width, height, pixelWidth, pixelHeight;
    double scale;
    bool vsync, fullscreen, focused, minimized, closeRequested;
    int cursorGrab;
} corsac_window_state;

corsac_window* corsac_window_new(const char* title, int width, int height, bool vsync, bool fullscreen, bool resizable);
void corsac_window_free(corsac_window* window);
int corsac_window_release(corsac_window* window);
void corsac_window_get_state(corsac_window* window, corsac_window_state* state);
// The title is the result.
int corsac_window_title(corsac_window* window);
int corsac_window_set_title(corsac_window* window, const char* title);
int corsac_window_set_size(corsac_window* window, int width, int height);
int corsac_window_set_vsync(corsac_window* window, bool on);
int corsac_window_set_fullscreen(corsac_window* window, bool on);
int corsac_window_set_cursor_grab(corsac_window* window, int grab);
int corsac_window_set_cursor_visible(corsac_window* window, bool visible);
int corsac_window_set_text_input(corsac_window* window, bool on);
