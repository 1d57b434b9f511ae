#pragma once

// `options` may be null.
int corsac_draw_text(corsac_draw* draw, const char* text, size_t length, double x, double y,
                     const corsac_text_options* options);
int corsac_draw_set_font(corsac_draw* draw, corsac_font* font);
void corsac_draw_clear_font(corsac_draw* draw);
corsac_font* corsac_draw_font(corsac_draw* draw);

corsac_font* corsac_assets_font(corsac_assets* assets, const char* path, double size, int filter, int index);
corsac_font* corsac_assets_default_font(corsac_assets* assets, double size);
