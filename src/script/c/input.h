#pragma once

// Needs window.h.

typedef struct corsac_input corsac_input;

// What a query gives.
typedef struct {
    bool yes;
    double x, y;
} corsac_input_answer;

// `modifiers` is a sum of 1 for shift, 2 for ctrl and 4 for alt, or -1 for none given.
typedef struct {
    int type;
    const char* name;
    const char* physical;
    int number;
    double x, y;
    int modifiers;
} corsac_input_event;

corsac_input* corsac_input_new(corsac_window* window, bool strictNames);
void corsac_input_free(corsac_input* input);

// `edge` is 0 for held, 1 for pressed and 2 for released; for a key, 3 is repeated.
int corsac_input_key(corsac_input* input, int edge, const char* key, corsac_input_answer* answer);
int corsac_input_physical(corsac_input* input, int edge, const char* key, corsac_input_answer* answer);
int corsac_input_gamepad(corsac_input* input, int edge, const char* button, int gamepad, corsac_input_answer* answer);
int corsac_input_action(corsac_input* input, int edge, const char* action, int player, corsac_input_answer* answer);
bool corsac_input_mouse(corsac_input* input, int edge, int button);
// The button's number is `x`.
int corsac_input_mouse_button(corsac_input* input, const char* call, const char* name, corsac_input_answer* answer);

int corsac_input_modifiers(corsac_input* input);
const char* corsac_input_text(corsac_input* input);
// `which` is 0 for the position, 1 for the pointer, 2 for motion and 3 for scroll.
int corsac_input_mouse_vector(corsac_input* input, int which, corsac_input_answer* answer);
int corsac_input_set_cursor_grab(corsac_input* input, int grab);

int corsac_input_is_gamepad_connected(corsac_input* input, int gamepad, corsac_input_answer* answer);
// The name is the result.
int corsac_input_gamepad_name(corsac_input* input, int gamepad);
int corsac_input_gamepad_axis(corsac_input* input, const char* axis, int gamepad, corsac_input_answer* answer);
int corsac_input_gamepad_stick(corsac_input* input, const char* stick, int gamepad, corsac_input_answer* answer);
int corsac_input_set_dead_zone(corsac_input* input, double sticks, double triggers);
int corsac_input_rumble(corsac_input* input, double low, double high, double seconds, int gamepad,
                        corsac_input_answer* answer);

int corsac_input_bind(corsac_input* input, const char* action, const char** controls, int count, int player);
// The result is the controls, each followed by a newline.
int corsac_input_bindings(corsac_input* input, const char* action, int player);
// The result is the control, or empty.
int corsac_input_pressed_control(corsac_input* input, int player);
int corsac_input_set_player_gamepad(corsac_input* input, int player, int gamepad);
int corsac_input_clear_player_gamepad(corsac_input* input, int player);
int corsac_input_action_value(corsac_input* input, const char* action, int player, corsac_input_answer* answer);
int corsac_input_action_axis(corsac_input* input, const char* negative, const char* positive, int player,
                             corsac_input_answer* answer);
int corsac_input_action_vector(corsac_input* input, const char* left, const char* right, const char* down,
                               const char* up, int player, corsac_input_answer* answer);

// False past the last. The strings last until the input next changes.
bool corsac_input_get_event(corsac_input* input, int index, corsac_input_event* event);
int corsac_input_feed(corsac_input* input, int type, const char* name, const char* physical, int number, double x,
                      double y, int modifiers);
// Makes the `register` call that matches the event's type. For a key press, `text` is what it types.
int corsac_input_register(corsac_input* input, const char* text, size_t length, int type, const char* name,
                          const char* physical, int number, double x, double y, int modifiers);
int corsac_input_poll(corsac_input* input);
void corsac_input_clear_frame(corsac_input* input);
