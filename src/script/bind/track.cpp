#include <corsac/track.hpp>

#include "script/handles.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

extern "C" {
#include "script/c/track.h"
}

using namespace corsac;
using namespace corsac::script;

struct corsac_track : track::Track {};
struct corsac_track_options : track::Options {};
struct corsac_track_builder : track::Builder {};
struct corsac_track_view : track::View {};

static_assert(sizeof(corsac_track_block) == sizeof(track::Block) &&
              sizeof(corsac_track_craft) == sizeof(track::Craft) &&
              offsetof(corsac_track_craft, airborne) == offsetof(track::Craft, airborne));

namespace {

Color colorAt(const double* rgba) { return {rgba[0], rgba[1], rgba[2], rgba[3]}; }

void store(double a, double b, double c, const Color& color, double* out) {
    std::ranges::copy(std::array{a, b, c, color.r, color.g, color.b, color.a}, out);
}

}  // namespace

void corsac_track_default_block(corsac_track_block* out) { *out = std::bit_cast<corsac_track_block>(track::Block{}); }
void corsac_track_default_craft(corsac_track_craft* out) { *out = std::bit_cast<corsac_track_craft>(track::Craft{}); }
void corsac_track_default_step(double* gravityPushBounce) {
    const track::StepOptions options;
    std::ranges::copy(std::array{options.gravity, options.push, options.bounce}, gravityPushBounce);
}

corsac_track_options* corsac_track_options_new(const double* blockLength, const double* width, const double* taper) {
    return created([&] {
        corsac_track_options options;
        if (blockLength) options.blockLength = *blockLength;
        if (width) options.width = *width;
        if (taper) options.taper = *taper;
        return options;
    });
}
void corsac_track_options_free(corsac_track_options* options) { delete options; }
int corsac_track_options_add_strip(corsac_track_options* options, double width, double roll, int bit,
                                   const double* color) {
    return guarded([&] { options->profile.push_back({width, roll, track::Bits(bit), colorAt(color)}); });
}
int corsac_track_options_add_mark(corsac_track_options* options, const char* name, int bit, double from, double to,
                                  const double* color) {
    return guarded([&] { options->marks.push_back({name, track::Bits(bit), from, to, colorAt(color)}); });
}
int corsac_track_options_add_property(corsac_track_options* options, const char* name, const char* value) {
    return guarded([&] { options->properties[name] = value; });
}

corsac_track_builder* corsac_track_builder_new(const corsac_track_options* options) {
    return created([&] { return corsac_track_builder{track::Builder(*options)}; });
}
void corsac_track_builder_free(corsac_track_builder* builder) { delete builder; }
int corsac_track_builder_add(corsac_track_builder* builder, int kind, int blocks, double curve, double rise, int ease,
                             bool hasType, int type) {
    track::SectionOptions options{curve, rise, track::Ease(ease)};
    if (hasType) options.type = type;
    return guarded([&] {
        kind == 0   ? builder->straight(blocks, options)
        : kind == 1 ? builder->turn(blocks, curve, options)
                    : builder->hill(blocks, rise, options);
    });
}
int corsac_track_builder_set_color(corsac_track_builder* builder, const double* color, const double* stripe) {
    return guarded([&] { builder->setColor(colorAt(color), colorAt(stripe)); });
}
int corsac_track_builder_force(corsac_track_builder* builder, int type, int skip, int count) {
    return guarded([&] { builder->force(type, skip, count); });
}
int corsac_track_builder_put(corsac_track_builder* builder, int bits, int skip, int count) {
    return guarded([&] { builder->put(bits, skip, count); });
}
corsac_track* corsac_track_builder_build(const corsac_track_builder* builder) {
    return created([&] { return corsac_track{builder->build()}; });
}

corsac_track* corsac_track_new(const corsac_track_block* blocks, size_t count, const corsac_track_options* options) {
    const auto* first = reinterpret_cast<const track::Block*>(blocks);
    return created([&] { return corsac_track{track::Track({first, first + count}, *options)}; });
}
corsac_track* corsac_track_parse(const char* text, size_t size, const char* name) {
    return created([&] { return corsac_track{track::parse({text, size}, name)}; });
}
corsac_track* corsac_track_load(const char* path) {
    return created([&] { return corsac_track{track::load(path)}; });
}
void corsac_track_free(corsac_track* track) { delete track; }

void corsac_track_describe(const corsac_track* track, double* out5) {
    const track::Options& options = track->options();
    std::ranges::copy(std::array{double(track->blocks().size()), options.blockLength, *options.width,
                                 double(options.profile.size()), double(options.marks.size())},
                      out5);
}
void corsac_track_get_block(const corsac_track* track, int index, corsac_track_block* out) {
    *out = std::bit_cast<corsac_track_block>(track->blocks()[index]);
}
void corsac_track_get_strip(const corsac_track* track, int index, double* out7) {
    const track::Strip& strip = track->options().profile[index];
    store(strip.width, strip.roll, strip.bit, strip.color, out7);
}
int corsac_track_get_mark(const corsac_track* track, int index, double* out7) {
    const track::Mark& mark = track->options().marks[index];
    store(mark.bit, mark.from, mark.to, mark.color, out7);
    return guarded([&] { setResult(mark.name); });
}
int corsac_track_get_properties(const corsac_track* track) {
    return guarded([&] {
        std::string all;
        for (const auto& [name, value] : track->options().properties) all += name + '\0' + value + '\0';
        setResult(std::move(all));
    });
}

int corsac_track_block_at(const corsac_track* track, double along, double* index) {
    return guarded([&] { *index = double(&track->blockAt(along) - track->blocks().data()); });
}
int corsac_track_fold(const corsac_track* track, double across, double along, double lift, corsac_track_place* out) {
    return guarded([&] { *out = std::bit_cast<corsac_track_place>(track->fold(across, along, lift)); });
}
int corsac_track_edges(const corsac_track* track, double along, double* out2) {
    return guarded([&] {
        const auto [left, right] = track->edges(along);
        out2[0] = left, out2[1] = right;
    });
}
int corsac_track_is_road(const corsac_track* track, double across, double along, double* out) {
    return guarded([&] { *out = track->isRoad(across, along); });
}
int corsac_track_marks_at(const corsac_track* track, double across, double along, double* out) {
    return guarded([&] { *out = track->marksAt(across, along); });
}
int corsac_track_heading(const corsac_track* track, double along, double* out) {
    return guarded([&] { *out = track->heading(along); });
}
int corsac_track_gap(const corsac_track* track, double from, double to, double* out) {
    return guarded([&] { *out = track->gap(from, to); });
}
int corsac_track_step(const corsac_track* track, corsac_track_craft* crafts, size_t count, double dt, double gravity,
                      double push, double bounce) {
    return guarded([&] { track->step({reinterpret_cast<track::Craft*>(crafts), count}, dt, {gravity, push, bounce}); });
}

corsac_track_view* corsac_track_view_new(const corsac_track* track, const double* ahead, const double* behind) {
    track::ViewOptions options;
    if (ahead) options.ahead = int(*ahead);
    if (behind) options.behind = int(*behind);
    return created([&] { return corsac_track_view{track->view(options)}; });
}
void corsac_track_view_free(corsac_track_view* view) { delete view; }
int corsac_track_view_move_to(corsac_track_view* view, double along) {
    return guarded([&] { view->moveTo(along); });
}
double corsac_track_view_along(const corsac_track_view* view) { return view->along(); }
int corsac_track_view_offset(const corsac_track_view* view, double along, double* out) {
    return guarded([&] { *out = view->offset(along); });
}
int corsac_track_view_sees(const corsac_track_view* view, double along, double* out) {
    return guarded([&] { *out = view->sees(along); });
}
int corsac_track_view_fold(const corsac_track_view* view, double across, double along, double lift,
                           corsac_track_place* out) {
    return guarded([&] { *out = std::bit_cast<corsac_track_place>(view->fold(across, along, lift)); });
}
int corsac_track_view_place(const corsac_track_view* view, corsac_draw* draw, double across, double along, double lift,
                            bool hasRoll, double roll) {
    return guarded([&] { view->place(get(draw), across, along, lift, hasRoll ? std::optional(roll) : std::nullopt); });
}
int corsac_track_view_draw_road(const corsac_track_view* view, corsac_draw* draw) {
    return guarded([&] { view->drawRoad(get(draw)); });
}
int corsac_track_view_draw_marks(const corsac_track_view* view, corsac_draw* draw, int bits) {
    return guarded([&] { view->drawMarks(get(draw), bits); });
}
