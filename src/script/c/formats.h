#pragma once

typedef struct corsac_png corsac_png;
typedef struct corsac_obj corsac_obj;

corsac_png* corsac_png_decode(const char* bytes, size_t size);
void corsac_png_free(corsac_png* png);
int corsac_png_width(const corsac_png* png);
int corsac_png_height(const corsac_png* png);
const uint8_t* corsac_png_pixels(const corsac_png* png);
// Leaves the file as the result.
int corsac_png_encode(int width, int height, const void* rgba);

corsac_obj* corsac_obj_parse(const char* text, size_t size);
void corsac_obj_free(corsac_obj* obj);
size_t corsac_obj_number_count(const corsac_obj* obj);
const double* corsac_obj_numbers(const corsac_obj* obj);
size_t corsac_obj_index_count(const corsac_obj* obj);
const uint32_t* corsac_obj_indices(const corsac_obj* obj);
