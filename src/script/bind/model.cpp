#include <corsac/model.hpp>

#include "script/handles.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

extern "C" {
#include "script/c/model.h"
}

using namespace corsac;
using namespace corsac::script;

struct corsac_model : Model {};
struct corsac_pose : Pose {};

namespace {

void store(const Bounds& box, double* out) {
    std::ranges::copy(std::array{box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z}, out);
}

}  // namespace

corsac_model* corsac_assets_model(corsac_assets* assets, const char* path) {
    return created([&] { return corsac_model{get(assets).model(path)}; });
}
int corsac_draw_model(corsac_draw* draw, const corsac_model* model, double x, double y, double z, double scale) {
    return guarded([&] { get(draw).model(*model, x, y, z, scale); });
}
int corsac_draw_pose(corsac_draw* draw, const corsac_pose* pose, double x, double y, double z, double scale) {
    return guarded([&] { get(draw).model(*pose, x, y, z, scale); });
}

void corsac_model_free(corsac_model* model) { delete model; }
void corsac_model_release(corsac_model* model) { model->release(); }
bool corsac_model_is_live(const corsac_model* model) { return static_cast<bool>(*model); }
int corsac_model_bounds(const corsac_model* model, double* out6) {
    return guarded([&] { store(model->bounds(), out6); });
}
int corsac_model_triangle_count(const corsac_model* model, double* out) {
    return guarded([&] { *out = model->triangleCount(); });
}
int corsac_model_clip_count(const corsac_model* model, double* out) {
    return guarded([&] { *out = static_cast<double>(model->clips().size()); });
}
int corsac_model_node_count(const corsac_model* model, double* out) {
    return guarded([&] { *out = static_cast<double>(model->nodes().size()); });
}
int corsac_model_clip(const corsac_model* model, int index, double* duration) {
    return guarded([&] {
        *duration = model->clips()[index].duration;
        setResult(model->clips()[index].name);
    });
}
int corsac_model_node(const corsac_model* model, int index) {
    return guarded([&] { setResult(model->nodes()[index]); });
}

corsac_pose* corsac_model_pose(const corsac_model* model) {
    return created([&] { return corsac_pose{model->pose()}; });
}
void corsac_pose_free(corsac_pose* pose) { delete pose; }
int corsac_pose_play(corsac_pose* pose, const char* clip, size_t size, bool loop, double speed, double fade,
                     bool restart) {
    return guarded([&] { pose->play({clip, size}, {loop, speed, fade, restart}); });
}
int corsac_pose_stop(corsac_pose* pose, double fade) {
    return guarded([&] { pose->stop(fade); });
}
int corsac_pose_update(corsac_pose* pose, double dt) {
    return guarded([&] { pose->update(dt); });
}
int corsac_pose_seek(corsac_pose* pose, double time) {
    return guarded([&] { pose->seek(time); });
}
int corsac_pose_set_speed(corsac_pose* pose, double speed) {
    return guarded([&] { pose->setSpeed(speed); });
}
int corsac_pose_clip(const corsac_pose* pose) {
    return guarded([&] { setResult(std::string(pose->clip().value_or(""))); });
}
int corsac_pose_time(const corsac_pose* pose, double* out) {
    return guarded([&] { *out = pose->time(); });
}
int corsac_pose_speed(const corsac_pose* pose, double* out) {
    return guarded([&] { *out = pose->speed(); });
}
int corsac_pose_finished(const corsac_pose* pose, double* out) {
    return guarded([&] { *out = pose->finished() ? 1 : 0; });
}
int corsac_pose_position(const corsac_pose* pose, const char* node, size_t size, double* out3) {
    return guarded([&] {
        const Vec3 at = pose->position({node, size});
        std::ranges::copy(std::array{at.x, at.y, at.z}, out3);
    });
}
int corsac_pose_rotation(const corsac_pose* pose, const char* node, size_t size, double* out4) {
    return guarded([&] {
        const auto [angle, axis] = pose->rotation({node, size});
        std::ranges::copy(std::array{angle, axis.x, axis.y, axis.z}, out4);
    });
}
int corsac_pose_matrix(const corsac_pose* pose, const char* node, size_t size, corsac_mat4* out) {
    return guarded([&] { *out = std::bit_cast<corsac_mat4>(pose->matrix({node, size})); });
}
int corsac_pose_bounds(const corsac_pose* pose, double* out6) {
    return guarded([&] { store(pose->bounds(), out6); });
}

int corsac_model_set_fringes(corsac_model* model, double width, double stroke, double angle, bool hasDistance,
                             double distance, int64_t seed) {
    return guarded([&] {
        model->setFringes({width, stroke, angle, hasDistance ? std::optional(distance) : std::nullopt, seed});
    });
}
int corsac_model_clear_fringes(corsac_model* model) {
    return guarded([&] { model->clearFringes(); });
}
