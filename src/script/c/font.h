#pragma once

typedef struct corsac_font corsac_font;

typedef struct {
    double size, width, lineHeight;
    int align;
    int valign;  // -1 if not given
    bool hasSize, hasWidth, snap;
} corsac_text_options;

typedef struct {
    double size, ascent, descent, lineHeight;
} corsac_font_metrics;

typedef struct {
    double width, height;
    int lines;
} corsac_text_size;

void corsac_font_free(corsac_font* font);
corsac_font* corsac_font_copy(corsac_font* font);
void corsac_font_release(corsac_font* font);
// The same for every handle to one font.
const void* corsac_font_identity(corsac_font* font);
int corsac_font_get_metrics(corsac_font* font, corsac_font_metrics* metrics);
// `options` may be null.
int corsac_font_measure(corsac_font* font, const char* text, size_t length, const corsac_text_options* options,
                        corsac_text_size* size);
int corsac_font_set_fallbacks(corsac_font* font, corsac_font** fallbacks, int count);
int corsac_font_clear_fallbacks(corsac_font* font);
