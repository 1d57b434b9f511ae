#pragma once

// Needs draw.h.

typedef struct corsac_loader corsac_loader;
typedef struct corsac_load corsac_load;

// `repeatable` is -1 if it is not given.
corsac_loader* corsac_loader_new(corsac_assets* assets, int repeatable, int bytesPerFrame);
void corsac_loader_free(corsac_loader* loader);
corsac_load* corsac_loader_image(corsac_loader* loader, const char* path, const corsac_texture_options* options);
corsac_load* corsac_loader_obj(corsac_loader* loader, const char* path);
corsac_load* corsac_loader_model(corsac_loader* loader, const char* path);
corsac_load* corsac_loader_sound(corsac_loader* loader, const char* path);
corsac_load* corsac_loader_music(corsac_loader* loader, const char* path);
bool corsac_loader_is_done(corsac_loader* loader);
double corsac_loader_progress(corsac_loader* loader);
// The result is the errors, each ended by a zero.
int corsac_loader_errors(corsac_loader* loader);
int corsac_loader_wait(corsac_loader* loader);
int corsac_loader_cancel(corsac_loader* loader);

void corsac_load_free(corsac_load* load);
bool corsac_load_is_done(corsac_load* load);
double corsac_load_progress(corsac_load* load);
// The result is the error, or empty.
int corsac_load_error(corsac_load* load);
int corsac_load_wait(corsac_load* load);
int corsac_load_cancel(corsac_load* load);
