// State and shapes, in 2D and 3D.

#include "draw2d/quick.hpp"
#include "scene/quick.hpp"
#include "script/handles.hpp"

#include <bit>
#include <tuple>

using namespace corsac;
using namespace corsac::script;

static_assert(sizeof(corsac_instance) == sizeof(Instance));

namespace {

using corsac::draw::Context, corsac::draw::Recorder2D, corsac::draw::SceneRecorder;

template <class Part, class... Arguments>
Part& partOf(corsac_draw* draw, void (Part::*)(Arguments...)) {
    auto& all = recorder(draw);
    return std::get<Part&>(std::tie(all.context, all.flat, all.scene));
}

// Kept out of line, so that the function that tries the quick form first needs no stack frame.
template <auto Method, class... Arguments>
[[gnu::noinline]] int inFull(corsac_draw* draw, Arguments... arguments) {
    return guarded([&] { (partOf(draw, Method).*Method)(arguments...); });
}

[[gnu::noinline]] int circleInFull(corsac_draw* draw, double x, double y, double radius, double outline) {
    return guarded([&] { script::get(draw).circle(x, y, radius, {outline}); });
}

// These are for a shape that is not a repeat.
[[gnu::noinline]] int firstRect(corsac_draw* draw, double x, double y, double width, double height) {
    return recorder(draw).flat.tryRect(x, y, width, height)
               ? 0
               : inFull<&Recorder2D::rectInFull>(draw, x, y, width, height);
}

[[gnu::noinline]] int firstCircle(corsac_draw* draw, double x, double y, double radius, double outline) {
    return outline == 0 && recorder(draw).flat.tryDisc(x, y, radius) ? 0 : circleInFull(draw, x, y, radius, outline);
}

[[gnu::noinline]] int firstSpriteAt(corsac_draw* draw, const corsac::draw::Image* image, double x, double y) {
    return recorder(draw).flat.trySpriteAt(*image, x, y)
               ? 0
               : inFull<&Recorder2D::sprite>(draw, image, x, y, 0.0, 1.0, 1.0);
}

}  // namespace

int corsac_draw_set_color(corsac_draw* draw, double r, double g, double b, double a) {
    return recorder(draw).context.trySetColor(r, g, b, a) ? 0 : inFull<&Context::setColor>(draw, r, g, b, a);
}

int corsac_draw_set_texture(corsac_draw* draw, corsac_image* image) {
    return guarded([&] { recorder(draw).context.setTexture(get(image).data()); });
}

int corsac_draw_set_layer(corsac_draw* draw, int layer) {
    return guarded([&] { get(draw).setTexture(layer); });
}

void corsac_draw_clear_texture(corsac_draw* draw) { recorder(draw).context.clearTexture(); }

int corsac_draw_set_texture_rect(corsac_draw* draw, double u0, double v0, double u1, double v1) {
    return guarded([&] { recorder(draw).context.setTextureRect({u0, v0, u1, v1}); });
}

int corsac_draw_push_2d(corsac_draw* draw) {
    return recorder(draw).flat.tryPush() ? 0 : inFull<&Recorder2D::push>(draw);
}

int corsac_draw_pop_2d(corsac_draw* draw) { return recorder(draw).flat.tryPop() ? 0 : inFull<&Recorder2D::pop>(draw); }

void corsac_draw_reset_2d(corsac_draw* draw) { recorder(draw).flat.reset(); }

int corsac_draw_translate_2d(corsac_draw* draw, double x, double y) {
    return recorder(draw).flat.tryTranslate(x, y) ? 0 : inFull<&Recorder2D::translate>(draw, x, y);
}

int corsac_draw_rotate_2d(corsac_draw* draw, double angle) {
    return recorder(draw).flat.tryRotate(angle) ? 0 : inFull<&Recorder2D::rotate>(draw, angle);
}

int corsac_draw_scale_2d(corsac_draw* draw, double x, double y) {
    return recorder(draw).flat.tryScale(x, y) ? 0 : inFull<&Recorder2D::scale>(draw, x, y);
}

int corsac_draw_transform_2d(corsac_draw* draw, const corsac_mat4* matrix) {
    return guarded([&] { get(draw).transform2D(std::bit_cast<Mat4>(*matrix)); });
}

int corsac_draw_set_matrix_2d(corsac_draw* draw, const corsac_mat4* matrix) {
    return guarded([&] { get(draw).setMatrix2D(std::bit_cast<Mat4>(*matrix)); });
}

int corsac_draw_rect(corsac_draw* draw, double x, double y, double width, double height) {
    return recorder(draw).flat.tryRepeatRect(x, y, width, height) ? 0 : firstRect(draw, x, y, width, height);
}

int corsac_draw_smooth_rect(corsac_draw* draw, double x, double y, double width, double height, double outline) {
    return guarded([&] { get(draw).rect(x, y, width, height, {outline}); });
}

int corsac_draw_rounded_rect(corsac_draw* draw, double x, double y, double width, double height, double radius,
                             double outline) {
    return guarded([&] { get(draw).roundedRect(x, y, width, height, radius, {outline}); });
}

int corsac_draw_circle(corsac_draw* draw, double x, double y, double radius, double outline) {
    return outline == 0 && recorder(draw).flat.tryRepeatDisc(x, y, radius) ? 0
                                                                           : firstCircle(draw, x, y, radius, outline);
}

int corsac_draw_ellipse(corsac_draw* draw, double x, double y, double radiusX, double radiusY, double outline) {
    return guarded([&] { get(draw).ellipse(x, y, radiusX, radiusY, {outline}); });
}

int corsac_draw_arc(corsac_draw* draw, double x, double y, double radius, double from, double to, double outline) {
    return guarded([&] { get(draw).arc(x, y, radius, from, to, {outline}); });
}

int corsac_draw_line(corsac_draw* draw, double x1, double y1, double x2, double y2, double width) {
    return guarded([&] { get(draw).line(x1, y1, x2, y2, width); });
}

// No image that reaches a script is empty, even after its release.
int corsac_draw_sprite(corsac_draw* draw, corsac_image* image, double x, double y, double angle, double scaleX,
                       double scaleY) {
    const corsac::draw::Image* data = get(image).data().get();
    return recorder(draw).flat.trySprite(*data, x, y, angle, scaleX, scaleY)
               ? 0
               : inFull<&Recorder2D::sprite>(draw, data, x, y, angle, scaleX, scaleY);
}

int corsac_draw_sprite_at(corsac_draw* draw, corsac_image* image, double x, double y) {
    const corsac::draw::Image* data = get(image).data().get();
    return recorder(draw).flat.tryRepeatSprite(*data, x, y) ? 0 : firstSpriteAt(draw, data, x, y);
}

int corsac_draw_push_model(corsac_draw* draw) {
    return recorder(draw).scene.tryPush() ? 0 : inFull<&SceneRecorder::push>(draw);
}

void corsac_draw_pop_model(corsac_draw* draw) { recorder(draw).scene.pop(); }

void corsac_draw_reset_model(corsac_draw* draw) { recorder(draw).scene.reset(); }

int corsac_draw_translate(corsac_draw* draw, double x, double y, double z) {
    return recorder(draw).scene.tryTranslate(x, y, z) ? 0 : inFull<&SceneRecorder::translate>(draw, x, y, z);
}

int corsac_draw_rotate(corsac_draw* draw, double angle, double x, double y, double z) {
    return recorder(draw).scene.tryRotate(angle, x, y, z) ? 0 : inFull<&SceneRecorder::rotate>(draw, angle, x, y, z);
}

int corsac_draw_scale(corsac_draw* draw, double x, double y, double z) {
    return guarded([&] { recorder(draw).scene.scale(x, y, z); });
}

int corsac_draw_transform(corsac_draw* draw, const corsac_mat4* matrix) {
    return guarded([&] { get(draw).transform(std::bit_cast<Mat4>(*matrix)); });
}

int corsac_draw_set_model_matrix(corsac_draw* draw, const corsac_mat4* matrix) {
    return guarded([&] { get(draw).setModelMatrix(std::bit_cast<Mat4>(*matrix)); });
}

int corsac_draw_cube(corsac_draw* draw, double x, double y, double z, double size) {
    return recorder(draw).scene.tryCube(x, y, z, size) ? 0 : inFull<&SceneRecorder::cube>(draw, x, y, z, size);
}

int corsac_draw_sphere(corsac_draw* draw, double x, double y, double z, double radius, int segments) {
    return guarded([&] { recorder(draw).scene.sphere(x, y, z, radius, segments); });
}

int corsac_draw_plane(corsac_draw* draw, double x, double y, double z, double width, double depth) {
    return guarded([&] { recorder(draw).scene.plane(x, y, z, width, depth); });
}

int corsac_draw_mesh(corsac_draw* draw, corsac_mesh* mesh, double x, double y, double z, double sx, double sy,
                     double sz) {
    return guarded([&] { recorder(draw).scene.mesh(get(mesh).data(), {x, y, z}, {sx, sy, sz}); });
}

int corsac_draw_mesh_range(corsac_draw* draw, corsac_mesh* mesh, int first, int count, double x, double y, double z,
                           double sx, double sy, double sz) {
    return guarded([&] { get(draw).meshRange(get(mesh), first, count, x, y, z, sx, sy, sz); });
}

int corsac_draw_instances(corsac_draw* draw, corsac_mesh* mesh, const corsac_instance* instances, int count, double x,
                          double y, double z) {
    return guarded([&] {
        get(draw).instances(get(mesh), {reinterpret_cast<const Instance*>(instances), static_cast<std::size_t>(count)},
                            x, y, z);
    });
}

int corsac_draw_reserve_mesh_space(corsac_draw* draw, double vertexBytes, double indexBytes) {
    return guarded([&] {
        corsac::draw::requireNotNegative("draw:reserveMeshSpace", "vertexBytes", vertexBytes);
        corsac::draw::requireNotNegative("draw:reserveMeshSpace", "indexBytes", indexBytes);
        get(draw).reserveMeshSpace(static_cast<std::uint64_t>(vertexBytes), static_cast<std::uint64_t>(indexBytes));
    });
}
