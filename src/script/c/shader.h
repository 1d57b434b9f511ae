#pragma once

// Needs draw.h.

typedef struct corsac_shader corsac_shader;

corsac_shader* corsac_assets_shader(corsac_assets* assets, const char* path, bool hasReach, double reach, bool opaque);
int corsac_draw_set_shader(corsac_draw* draw, corsac_shader* shader);
void corsac_draw_clear_shader(corsac_draw* draw);

void corsac_shader_free(corsac_shader* shader);
corsac_shader* corsac_shader_copy(corsac_shader* shader);
void corsac_shader_release(corsac_shader* shader);
bool corsac_shader_is_live(corsac_shader* shader);
int corsac_shader_has(corsac_shader* shader, const char* name, size_t size, double* out);
int corsac_shader_set(corsac_shader* shader, const char* name, size_t size, const double* numbers, size_t count);
int corsac_shader_set_image(corsac_shader* shader, const char* name, size_t size, corsac_image* image);
