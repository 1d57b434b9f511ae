// love.graphics, whose Lua has checked the arguments.

#include "love/graphics/mesh_sources.hpp"
#include "love/graphics/shapes.hpp"
#include "love/graphics/sprite_list.hpp"
#include "script/boundary.hpp"

#include <algorithm>

extern "C" {
#include "script/c/math.h"

#include "script/c/draw.h"

#include "script/c/love_graphics.h"
}

using namespace corsac;
using namespace corsac::script;

static_assert(sizeof(corsac_love_settings) == sizeof(love::Settings) &&
              offsetof(corsac_love_settings, lineJoin) == offsetof(love::Settings, lineJoin));
static_assert(sizeof(corsac_love_stats) == sizeof(love::Painter::Stats));
static_assert(sizeof(corsac_love_contents) == sizeof(love::MirroredBuffer::Contents));

struct corsac_love_painter : love::Painter {};
struct corsac_love_sprites : love::SpriteList {};
struct corsac_love_mesh : love::MeshSources {};

namespace {

love::MirroredBuffer* mirrored(corsac_love_buffer* buffer) { return reinterpret_cast<love::MirroredBuffer*>(buffer); }
love::TextureBase* loveTexture(void* texture) { return static_cast<love::TextureBase*>(texture); }
love::Segments segmentsIf(int has, int count) { return has ? love::Segments(count) : std::nullopt; }

std::span<const love::Point> lovePoints(const float* points, int count) {
    return {reinterpret_cast<const love::Point*>(points), std::size_t(count)};
}

love::Matrix loveMatrix(const float* numbers) {
    love::Matrix matrix;
    std::copy_n(numbers, matrix.size(), matrix.begin());
    return matrix;
}

template <class Object>
Object* madeInPlace() noexcept {
    Object* object = nullptr;
    guarded([&] { object = new Object(); });
    return object;
}

}  // namespace

corsac_love_painter* corsac_love_painter_new() { return madeInPlace<corsac_love_painter>(); }
void corsac_love_painter_free(corsac_love_painter* painter) { delete painter; }

int corsac_love_attach(corsac_love_painter* painter, corsac_draw* draw, int samples, int isGammaCorrect,
                       corsac_love_limits* limits) {
    return guarded([&] {
        painter->attach(*reinterpret_cast<Draw*>(draw), samples, isGammaCorrect != 0);
        const gfx::DeviceInfo& device = painter->schedule().device().info();
        *limits = {device.maxSize, device.maxVolumeSize, std::min<int>(device.maxLayers, love::Painter::maxLayers),
                   std::min(device.maxTargets, gfx::maxTargets), device.sampleCount(64)};
    });
}

corsac_love_stats* corsac_love_stats_of(corsac_love_painter* painter) {
    return reinterpret_cast<corsac_love_stats*>(&painter->stats);
}
void corsac_love_end_batch(corsac_love_painter* painter) { painter->endBatch(); }

corsac_love_settings* corsac_love_settings_of(corsac_love_painter* painter) {
    return reinterpret_cast<corsac_love_settings*>(&painter->settings);
}
void corsac_love_settings_changed(corsac_love_painter* painter) { painter->settingsChanged(); }

void corsac_love_reset_settings(corsac_love_painter* painter) {
    painter->settings = {};
    painter->settingsChanged();
}

int corsac_love_push_settings(corsac_love_painter* painter) {
    return guarded([&] { painter->pushSettings(); });
}
void corsac_love_pop_settings(corsac_love_painter* painter) { painter->popSettings(); }

void corsac_love_set_color(corsac_love_painter* painter, float r, float g, float b, float a) {
    painter->setColor(r, g, b, a);
}

void corsac_love_set_stencil_action(corsac_love_painter* painter, int action, int value) {
    painter->setStencilAction(gfx::StencilOp(action), value);
}

void corsac_love_set_shader(corsac_love_painter* painter, void* shader) {
    painter->setShader(static_cast<love::ShaderBase*>(shader));
}

int corsac_love_set_targets(corsac_love_painter* painter, const corsac_love_target* targets, int colors, int hasDepth,
                            int hasStencil) {
    return guarded([&] {
        const auto sliceAt = [&](int i) {
            return love::TargetSlice{loveTexture(targets[i].canvas), targets[i].layer, targets[i].level};
        };
        love::Targets all{{}, sliceAt(colors), hasDepth != 0, hasStencil != 0};
        for (int i = 0; i < colors; ++i) all.colors.push_back(sliceAt(i));
        painter->setTargets(std::move(all));
    });
}

int corsac_love_clear(corsac_love_painter* painter, int target, float r, float g, float b, float a, int stencil,
                      int clearsDepth, float depth) {
    return guarded([&] {
        love::Clear clear;
        if (target >= 0) clear.color = {r, g, b, a}, clear.target = target;
        if (stencil >= 0) clear.stencil = std::uint8_t(stencil);
        if (clearsDepth) clear.depth = depth;
        painter->clear(clear);
    });
}

int corsac_love_push(corsac_love_painter* painter) {
    const std::size_t depth = painter->stackDepth();
    if (depth < love::Painter::maxStackDepth) painter->push();
    return int(depth);
}

int corsac_love_pop(corsac_love_painter* painter) {
    const std::size_t depth = painter->stackDepth();
    if (depth > 0) painter->pop();
    return int(depth);
}

int corsac_love_stack_depth(corsac_love_painter* painter) { return int(painter->stackDepth()); }
void corsac_love_origin(corsac_love_painter* painter) { painter->resetTransform(); }
void corsac_love_translate(corsac_love_painter* painter, float x, float y) { painter->translate({x, y}); }

void corsac_love_rotate(corsac_love_painter* painter, float angle) {
    const auto [cosine, sine] = love::directionOf(angle);
    painter->concatenate({cosine, sine}, {-sine, cosine});
}

void corsac_love_scale(corsac_love_painter* painter, float x, float y) { painter->scale(x, y); }
void corsac_love_shear(corsac_love_painter* painter, float x, float y) { painter->concatenate({1, y}, {x, 1}); }

int corsac_love_apply_transform(corsac_love_painter* painter, const float* matrix, int replaces) {
    return guarded([&] {
        const love::Matrix given = loveMatrix(matrix);
        painter->replaceTransform(replaces ? given : love::product(painter->transform().matrix(), given));
    });
}

void corsac_love_transform_point(corsac_love_painter* painter, float* point, int inverts) {
    const love::Transform& transform = painter->transform();
    const love::Point given{point[0], point[1]}, moved = inverts ? transform.backward(given) : transform.forward(given);
    point[0] = moved.x, point[1] = moved.y;
}

void corsac_love_place(corsac_love_painter* painter, float x, float y, float angle, float sx, float sy, float ox,
                       float oy, float kx, float ky) {
    painter->place(love::Affine::placing({x, y}, angle, {sx, sy}, {ox, oy}, {kx, ky}));
}

void corsac_love_place_at(corsac_love_painter* painter, float x, float y) {
    painter->place(love::Affine{.origin = {x, y}});
}

void corsac_love_place_by(corsac_love_painter* painter, const float* matrix) { painter->place(loveMatrix(matrix)); }

int corsac_love_sprite(corsac_love_painter* painter, void* texture, int layer, float width, float height, float u0,
                       float v0, float u1, float v1) {
    return guarded([&] {
        painter->sprite(*loveTexture(texture), painter->transform().flat * painter->placement(), {width, height},
                        {u0, v0}, {u1, v1}, layer % love::Painter::maxLayers);
    });
}

int corsac_love_sprite_at(corsac_love_painter* painter, void* texture, float x, float y, float width, float height,
                          float u0, float v0, float u1, float v1) {
    return guarded([&] {
        const love::Affine& to = painter->transform().flat;
        painter->sprite(*loveTexture(texture), {to.right, to.down, to({x, y})}, {width, height}, {u0, v0}, {u1, v1}, 0);
    });
}

int corsac_love_fill_rectangle(corsac_love_painter* painter, float x, float y, float width, float height) {
    return guarded([&] { love::fillRectangle(*painter, x, y, width, height); });
}

int corsac_love_rectangle(corsac_love_painter* painter, int outline, float x, float y, float width, float height,
                          float rx, float ry, int hasSegments, int segments) {
    return guarded([&] {
        love::drawRectangle(*painter, love::Outline(outline != 0), {x, y}, {width, height}, {rx, ry},
                            segmentsIf(hasSegments, segments));
    });
}

int corsac_love_ellipse(corsac_love_painter* painter, int outline, float x, float y, float rx, float ry,
                        int hasSegments, int segments) {
    return guarded([&] {
        love::drawEllipse(*painter, love::Outline(outline != 0), {x, y}, {rx, ry}, segmentsIf(hasSegments, segments));
    });
}

int corsac_love_arc(corsac_love_painter* painter, int outline, int kind, float x, float y, float radius, float from,
                    float to, int hasSegments, int segments) {
    return guarded([&] {
        love::drawArc(*painter, love::Outline(outline != 0), love::ArcKind(kind), {x, y}, radius, from, to,
                      segmentsIf(hasSegments, segments));
    });
}

int corsac_love_line(corsac_love_painter* painter, const float* points, int count) {
    return guarded([&] { love::drawPolyline(*painter, lovePoints(points, count)); });
}

int corsac_love_polygon(corsac_love_painter* painter, int outline, float* points, int count) {
    std::copy_n(points, 2, points + std::ptrdiff_t{2} * count);
    return guarded([&] { love::drawPolygon(*painter, love::Outline(outline != 0), lovePoints(points, count + 1)); });
}

int corsac_love_points(corsac_love_painter* painter, const float* points, const float* colors, int count) {
    return guarded([&] {
        love::drawPoints(*painter, lovePoints(points, count),
                         {reinterpret_cast<const gfx::Float4*>(colors), colors ? std::size_t(count) : 0});
    });
}

corsac_love_buffer* corsac_love_buffer_new() {
    return reinterpret_cast<corsac_love_buffer*>(madeInPlace<love::MirroredBuffer>());
}
void corsac_love_buffer_free(corsac_love_buffer* buffer) { delete mirrored(buffer); }

corsac_love_contents* corsac_love_buffer_contents(corsac_love_buffer* buffer) {
    return reinterpret_cast<corsac_love_contents*>(&mirrored(buffer)->contents);
}

int corsac_love_buffer_resize(corsac_love_buffer* buffer, double bytes) {
    return guarded([&] { mirrored(buffer)->resize(std::size_t(bytes)); });
}

corsac_love_sprites* corsac_love_sprites_new() { return madeInPlace<corsac_love_sprites>(); }
void corsac_love_sprites_free(corsac_love_sprites* sprites) { delete sprites; }

corsac_love_buffer* corsac_love_sprites_buffer(corsac_love_sprites* sprites) {
    return reinterpret_cast<corsac_love_buffer*>(&sprites->records);
}

void corsac_love_sprites_set(corsac_love_sprites* sprites, corsac_love_painter* painter, int index, int color,
                             int layer, float width, float height, float u0, float v0, float u1, float v1) {
    sprites->set(index, painter->placement().quad({width, height}, {u0, v0}, {u1, v1}, color,
                                                  layer % love::Painter::maxLayers << love::Painter::layerShift));
}

void corsac_love_sprites_set_at(corsac_love_sprites* sprites, int index, int color, float x, float y, float width,
                                float height) {
    sprites->set(index, love::Quad::upright(x, y, width, height, {0, 0}, {1, 1}, color));
}

int corsac_love_sprites_draw(corsac_love_sprites* sprites, corsac_love_painter* painter, void* texture, int first,
                             int count) {
    return guarded([&] { sprites->draw(*painter, *loveTexture(texture), first, count); });
}

int corsac_love_pack_color(float r, float g, float b, float a) {
    return int(love::packedColorOf(love::saturated({r, g, b, a})));
}

corsac_love_mesh* corsac_love_mesh_new() { return madeInPlace<corsac_love_mesh>(); }
void corsac_love_mesh_free(corsac_love_mesh* mesh) { delete mesh; }
void corsac_love_mesh_clear(corsac_love_mesh* mesh) { mesh->clear(); }

int corsac_love_mesh_add(corsac_love_mesh* mesh, const char* name, corsac_love_buffer* buffer, int type, int components,
                         int offset, int stride, int perInstance) {
    return guarded([&] {
        mesh->add({name, mirrored(buffer), gfx::Component(type), components, offset, stride, perInstance != 0});
    });
}

int corsac_love_mesh_draw(corsac_love_mesh* mesh, corsac_love_painter* painter, void* texture, int topology, int first,
                          int count, int instances, corsac_love_buffer* indices, int indexBytes, int isCulled) {
    return guarded([&] {
        mesh->draw(*painter, loveTexture(texture),
                   {gfx::Topology(topology), std::uint32_t(first), std::uint32_t(count), std::uint32_t(instances),
                    mirrored(indices), indexBytes == 2 ? gfx::IndexType::Uint16 : gfx::IndexType::Uint32,
                    isCulled != 0});
    });
}
