#include <corsac/png.hpp>

#include "formats/obj.hpp"
#include "script/boundary.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

extern "C" {
#include "script/c/formats.h"
}

using namespace corsac;
using namespace corsac::script;

struct corsac_png : Pixels {};
struct corsac_obj : formats::BasicObjMesh<double> {};

corsac_png* corsac_png_decode(const char* bytes, size_t size) {
    return created([&] { return corsac_png{png::decode({bytes, size})}; });
}
void corsac_png_free(corsac_png* png) { delete png; }
int corsac_png_width(const corsac_png* png) { return png->width; }
int corsac_png_height(const corsac_png* png) { return png->height; }
const uint8_t* corsac_png_pixels(const corsac_png* png) { return png->rgba.data(); }

int corsac_png_encode(int width, int height, const void* rgba) {
    const size_t size = size_t{4} * std::max(width, 0) * std::max(height, 0);
    return guarded([&] { setResult(png::encode(width, height, {static_cast<const uint8_t*>(rgba), size})); });
}

corsac_obj* corsac_obj_parse(const char* text, size_t size) {
    return created([&] { return corsac_obj{formats::parseLupaObj({text, size})}; });
}
void corsac_obj_free(corsac_obj* obj) { delete obj; }
size_t corsac_obj_number_count(const corsac_obj* obj) { return obj->vertices.size(); }
const double* corsac_obj_numbers(const corsac_obj* obj) { return obj->vertices.data(); }
size_t corsac_obj_index_count(const corsac_obj* obj) { return obj->indices.size(); }
const uint32_t* corsac_obj_indices(const corsac_obj* obj) { return obj->indices.data(); }
