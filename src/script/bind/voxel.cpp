#include <corsac/voxel.hpp>

#include "script/handles.hpp"

#include <algorithm>
#include <bit>

extern "C" {
#include "script/c/voxel.h"
}

using namespace corsac;
using namespace corsac::script;

struct corsac_voxel_model : voxel::Model {};
struct corsac_voxel_scene : voxel::Scene {};

namespace {

voxel::Options optionsOf(const corsac_voxel_options& from, const double* glow, int glowCount) {
    voxel::Options options{.occlusion = from.occlusion};
    for (int i = 0; i < glowCount; ++i, glow += 3) options.glow.push_back({glow[0], glow[1], glow[2]});
    return options;
}

voxel::SheetOptions sheetOptionsOf(const corsac_voxel_options& from, const double* glow, int glowCount) {
    voxel::SheetOptions options{.glow = optionsOf(from, glow, glowCount).glow, .occlusion = from.occlusion};
    if (from.hasLayers) options.layers = from.layers;
    if (from.hasRegion) options.region = std::bit_cast<Rect>(from.region);
    return options;
}

}  // namespace

corsac_voxel_model* corsac_voxel_from_sheet(int width, int height, const void* rgba,
                                            const corsac_voxel_options* options, const double* glow, int glowCount) {
    const auto* bytes = static_cast<const uint8_t*>(rgba);
    return created([&] {
        const Pixels sheet{width, height, {bytes, bytes + size_t{4} * std::max(width, 0) * std::max(height, 0)}};
        return corsac_voxel_model{voxel::fromSheet(sheet, sheetOptionsOf(*options, glow, glowCount))};
    });
}
corsac_voxel_model* corsac_voxel_load_sheet(const char* path, const corsac_voxel_options* options, const double* glow,
                                            int glowCount) {
    return created(
        [&] { return corsac_voxel_model{voxel::loadSheet(path, sheetOptionsOf(*options, glow, glowCount))}; });
}
corsac_voxel_model* corsac_voxel_load(const char* path, const corsac_voxel_options* options, const double* glow,
                                      int glowCount) {
    return created([&] { return corsac_voxel_model{voxel::load(path, optionsOf(*options, glow, glowCount))}; });
}
corsac_voxel_scene* corsac_voxel_load_scene(const char* path, const corsac_voxel_options* options, const double* glow,
                                            int glowCount) {
    return created([&] { return corsac_voxel_scene{voxel::loadScene(path, optionsOf(*options, glow, glowCount))}; });
}

void corsac_voxel_model_free(corsac_voxel_model* model) { delete model; }
void corsac_voxel_model_release(corsac_voxel_model* model) { model->release(); }
int corsac_voxel_model_describe(const corsac_voxel_model* model, double* out6) {
    return guarded([&] {
        std::ranges::copy(std::array{model->mass(), model->glowCount(), model->width(), model->height(),
                                     model->length(), model->mesh().vertexCount()},
                          out6);
    });
}
int corsac_voxel_model_at(const corsac_voxel_model* model, int x, int y, int z, double* out4) {
    return guarded([&] {
        const std::optional<voxel::Voxel> found = model->at(x, y, z);
        const auto [color, glows] = found.value_or(voxel::Voxel{});
        std::ranges::copy(std::array{double(found.has_value() + glows), color.r, color.g, color.b}, out4);
    });
}
corsac_mesh* corsac_voxel_model_mesh(const corsac_voxel_model* model, int which) {
    return reinterpret_cast<corsac_mesh*>(created([&] {
        return which == 0 ? model->mesh() : which == 1 ? model->glowMesh() : model->shadowMesh();
    }));
}
int corsac_voxel_model_draw(const corsac_voxel_model* model, corsac_draw* draw, double x, double y, double z,
                            double scale) {
    return guarded([&] { model->draw(get(draw), x, y, z, scale); });
}
int corsac_voxel_model_draw_shadow(const corsac_voxel_model* model, corsac_draw* draw, double x, double y, double z,
                                   double scale) {
    return guarded([&] { model->drawShadow(get(draw), x, y, z, scale); });
}
int corsac_voxel_draw_instance(corsac_draw* draw, const corsac_voxel_model* model, const corsac_mat4* matrix, double x,
                               double y, double z, double scale) {
    return guarded([&] { model->draw(get(draw), std::bit_cast<Mat4>(*matrix), x, y, z, scale); });
}

void corsac_voxel_scene_free(corsac_voxel_scene* scene) { delete scene; }
int corsac_voxel_scene_model_count(const corsac_voxel_scene* scene) { return int(scene->models.size()); }
int corsac_voxel_scene_instance_count(const corsac_voxel_scene* scene) { return int(scene->instances.size()); }
corsac_voxel_model* corsac_voxel_scene_model(const corsac_voxel_scene* scene, int index) {
    return created([&] { return corsac_voxel_model{scene->models[index]}; });
}
int corsac_voxel_scene_instance(const corsac_voxel_scene* scene, int index, corsac_mat4* matrix,
                                double* modelHiddenAndNameSize) {
    const voxel::Instance& instance = scene->instances[index];
    *matrix = std::bit_cast<corsac_mat4>(instance.matrix);
    std::ranges::copy(std::array{instance.model, int(instance.hidden), int(instance.name.size())},
                      modelHiddenAndNameSize);
    return guarded([&] { setResult(instance.name + instance.layer); });
}
