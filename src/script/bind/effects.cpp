// Billboards, beams, emitters, mist and fringes.

#include "script/look.hpp"

#include "look/mist_field.hpp"

#include <corsac/emitter.hpp>

using namespace corsac;
using namespace corsac::script;

namespace {

Emitter& get(corsac_emitter* emitter) { return *reinterpret_cast<Emitter*>(emitter); }
Mist& get(corsac_mist* mist) { return *reinterpret_cast<Mist*>(mist); }

Interval intervalOf(const double* ends) { return {ends[0], ends[1]}; }

}  // namespace

int corsac_draw_billboard(corsac_draw* draw, double x, double y, double z, double size, double angle) {
    return guarded([&] { recorder(draw).scene.billboard(x, y, z, size, angle); });
}

int corsac_draw_beam(corsac_draw* draw, double x1, double y1, double z1, double x2, double y2, double z2,
                     double width) {
    return guarded([&] { recorder(draw).scene.beam({x1, y1, z1}, {x2, y2, z2}, width); });
}

corsac_image* corsac_assets_soft_disc(corsac_assets* assets) {
    return reinterpret_cast<corsac_image*>(created([&]() -> Image { return get(assets).softDisc(); }));
}

corsac_image* corsac_assets_soft_line(corsac_assets* assets) {
    return reinterpret_cast<corsac_image*>(created([&]() -> Image { return get(assets).softLine(); }));
}

corsac_emitter* corsac_emitter_new(const corsac_emitter_options* from, corsac_image** images) {
    return reinterpret_cast<corsac_emitter*>(created([&] {
        EmitterOptions options{.flat = from->flat,
                               .rate = from->rate,
                               .capacity = from->capacity,
                               .seed = from->seed,
                               .life = intervalOf(from->life),
                               .position = vectorOf(from->position),
                               .shape = static_cast<SpawnShape>(from->shape),
                               .extent = vectorOf(from->extent),
                               .direction = vectorOf(from->direction),
                               .spread = from->spread,
                               .speed = intervalOf(from->speed),
                               .velocity = vectorOf(from->velocity),
                               .gravity = vectorOf(from->gravity),
                               .drag = from->drag,
                               .color = rampOf<Color>(from->color),
                               .size = rampOf<double>(from->size),
                               .scale = intervalOf(from->scale),
                               .angle = intervalOf(from->angle),
                               .spin = intervalOf(from->spin),
                               .stretch = from->stretch,
                               .blend = static_cast<Blend>(from->blend),
                               .lit = from->lit,
                               .soft = from->soft};
        for (corsac_image* image : std::span(images, from->imageCount)) options.images.push_back(get(image));
        return Emitter(options);
    }));
}

void corsac_emitter_free(corsac_emitter* emitter) { delete &get(emitter); }

void corsac_emitter_release(corsac_emitter* emitter) { get(emitter).release(); }

int corsac_emitter_update(corsac_emitter* emitter, double dt) {
    return guarded([&] { get(emitter).update(dt); });
}

int corsac_emitter_burst(corsac_emitter* emitter, int count) {
    return guarded([&] { get(emitter).burst(count); });
}

int corsac_emitter_burst_at(corsac_emitter* emitter, int count, double x, double y, double z) {
    return guarded([&] { get(emitter).burst(count, x, y, z); });
}

int corsac_emitter_clear(corsac_emitter* emitter) {
    return guarded([&] { get(emitter).clear(); });
}

int corsac_emitter_count(corsac_emitter* emitter, double* out) {
    return guarded([&] { *out = get(emitter).count(); });
}

int corsac_emitter_set_rate(corsac_emitter* emitter, double rate) {
    return guarded([&] { get(emitter).setRate(rate); });
}

int corsac_emitter_set_position(corsac_emitter* emitter, double x, double y, double z) {
    return guarded([&] { get(emitter).setPosition(x, y, z); });
}

int corsac_emitter_move_to(corsac_emitter* emitter, double x, double y, double z) {
    return guarded([&] { get(emitter).moveTo(x, y, z); });
}

int corsac_emitter_set_direction(corsac_emitter* emitter, double x, double y, double z) {
    return guarded([&] { get(emitter).setDirection(x, y, z); });
}

int corsac_emitter_set_velocity(corsac_emitter* emitter, double x, double y, double z) {
    return guarded([&] { get(emitter).setVelocity(x, y, z); });
}

int corsac_emitter_set_gravity(corsac_emitter* emitter, double x, double y, double z) {
    return guarded([&] { get(emitter).setGravity(x, y, z); });
}

int corsac_draw_emitter(corsac_draw* draw, corsac_emitter* emitter, double x, double y, double z) {
    return guarded([&] { get(draw).emitter(get(emitter), x, y, z); });
}

corsac_mist* corsac_mist_new(const corsac_mist_options* from) {
    return reinterpret_cast<corsac_mist*>(created([&] {
        MistOptions options{.color = {from->color[0], from->color[1], from->color[2], from->color[3]},
                            .size = from->size,
                            .thickness = from->thickness,
                            .lift = from->lift,
                            .spacing = from->spacing,
                            .cover = from->cover,
                            .distance = from->distance,
                            .wind = {from->wind[0], from->wind[1]},
                            .seed = from->seed};
        draw::requireUsable("mist.new", "ground", from->level);
        if (from->isLevel) options.ground = [level = from->level](double, double) { return level; };
        if (from->hasCeiling) options.ceiling = from->ceiling;
        if (from->hasArea) options.area = {from->area[0], from->area[1], from->area[2], from->area[3]};
        return Mist(options);
    }));
}

void corsac_mist_free(corsac_mist* mist) { delete &get(mist); }

int corsac_mist_update(corsac_mist* mist, double dt) {
    return guarded([&] { get(mist).update(dt); });
}

int corsac_mist_set_color(corsac_mist* mist, double r, double g, double b, double a) {
    return guarded([&] { get(mist).setColor(r, g, b, a); });
}

int corsac_mist_set_wind(corsac_mist* mist, double x, double z) {
    return guarded([&] { get(mist).setWind(x, z); });
}

void corsac_mist_refresh(corsac_mist* mist) { get(mist).refresh(); }

int corsac_mist_unknown_ground(corsac_mist* mist, corsac_draw* draw) {
    return guarded([&] {
        const std::vector<Vec2> points = get(mist).data().unknownGround(recorder(draw));
        setResult({reinterpret_cast<const char*>(points.data()), points.size() * sizeof(Vec2)});
    });
}

int corsac_mist_set_ground(corsac_mist* mist, double x, double z, double height) {
    return guarded([&] { get(mist).data().setGround({x, z}, height); });
}

int corsac_draw_mist(corsac_draw* draw, corsac_mist* mist) {
    return guarded([&] { get(draw).mist(get(mist)); });
}

int corsac_mesh_set_fringes(corsac_mesh* mesh, double width, double stroke, double angle, bool hasDistance,
                            double distance, int64_t seed) {
    return guarded([&] {
        get(mesh).setFringes({width, stroke, angle, hasDistance ? std::optional(distance) : std::nullopt, seed});
    });
}

int corsac_mesh_clear_fringes(corsac_mesh* mesh) {
    return guarded([&] { get(mesh).clearFringes(); });
}

int corsac_mesh_fringe_index_count(corsac_mesh* mesh, double* out) {
    return guarded([&] { *out = get(mesh).fringeIndexCount(); });
}
