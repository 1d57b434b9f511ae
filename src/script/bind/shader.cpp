#include "script/handles.hpp"

extern "C" {
#include "script/c/shader.h"
}

using namespace corsac;
using namespace corsac::script;

struct corsac_shader : Shader {};

corsac_shader* corsac_assets_shader(corsac_assets* assets, const char* path, bool hasReach, double reach, bool opaque) {
    return created([&] {
        return corsac_shader{get(assets).shader(path, {hasReach ? std::optional(reach) : std::nullopt, opaque})};
    });
}
int corsac_draw_set_shader(corsac_draw* draw, corsac_shader* shader) {
    return guarded([&] { get(draw).setShader(*shader); });
}
void corsac_draw_clear_shader(corsac_draw* draw) { get(draw).clearShader(); }

void corsac_shader_free(corsac_shader* shader) { delete shader; }
corsac_shader* corsac_shader_copy(corsac_shader* shader) {
    return created([&] { return corsac_shader{shader->copy()}; });
}
void corsac_shader_release(corsac_shader* shader) { shader->release(); }
bool corsac_shader_is_live(corsac_shader* shader) { return static_cast<bool>(*shader); }
int corsac_shader_has(corsac_shader* shader, const char* name, size_t size, double* out) {
    return guarded([&] { *out = shader->has({name, size}); });
}
int corsac_shader_set(corsac_shader* shader, const char* name, size_t size, const double* numbers, size_t count) {
    return guarded([&] { shader->set({name, size}, std::span(numbers, count)); });
}
int corsac_shader_set_image(corsac_shader* shader, const char* name, size_t size, corsac_image* image) {
    return guarded([&] { shader->set({name, size}, get(image)); });
}
