#include "base/fail.hpp"
#include "files/read.hpp"
#include "files/reload.hpp"
#include "formats/image.hpp"
#include "recorder/recorder.hpp"
#include "voxel/state.hpp"

namespace corsac::voxel {

namespace {

constexpr int largestSheet = 16384;

const ModelState& live(const Model& model, const char* call) {
    if (model.data().released) fail("{}: the voxel model was released; load it again, or release it later", call);
    return model.data();
}

void record(const char* call, Draw& draw, const Mesh& mesh, const draw::SurfaceValues& material, const Mat4& matrix,
            const Vec3& at, double scale) {
    draw::requireUsable(call, "x y z scale", at.x, at.y, at.z, scale);
    mesh.data().live(call);
    draw::SceneRecorder& scene = draw.recorder().scene;
    draw::Affine3 placed = scene.matrix().scaled(scale, scale, scale).times(matrix);
    placed.offset += at;
    scene.modelPart(mesh.data(), material, placed, nullptr);
}

void record(const char* call, Draw& draw, const Model& model, const Mat4& matrix, const Vec3& at, double scale) {
    const ModelState& state = live(model, call);
    record(call, draw, state.meshes.lit, state.lit, matrix, at, scale);
    record(call, draw, state.meshes.glowing, state.unlit, matrix, at, scale);
}

}  // namespace

std::string readFile(const std::string& path, const std::string& place) {
    std::optional<std::string> bytes = files::read(path);
    if (!bytes) fail("{}: cannot open it: {}", place, files::whyUnreadable(path));
    return std::move(*bytes);
}

Model makeModel(Grid grid, double occlusion, const std::string& place) {
    const auto state = std::make_shared<ModelState>();
    state->meshes = meshGrid(grid, occlusion, place);
    grid.forEach([&](const Position&, const Cell& cell) {
        ++state->mass;
        state->glowCount += cell.kind == Cell::Kind::Glowing;
    });
    state->grid = std::move(grid);
    return Model(state);
}

Model loadAndFollow(const std::string& path, const std::function<Model()>& load) {
    const auto model = std::make_shared<ModelState>(std::move(load().data()));
    files::reloadWhenSaved(path, model, [load](ModelState& state) {
        if (state.released) return;
        ModelState fresh = std::move(load().data());
        // The game may hold the meshes themselves.
        for (Mesh Meshes::*mesh : {&Meshes::lit, &Meshes::glowing, &Meshes::shadow})
            (state.meshes.*mesh).data() = (fresh.meshes.*mesh).data();
        fresh.meshes = state.meshes;
        state = std::move(fresh);
    });
    return Model(model);
}

Model fromSheet(const Pixels& sheet, const SheetOptions& options) {
    const std::string place = "voxel.fromSheet";
    if (sheet.width > largestSheet || sheet.height > largestSheet)
        fail("{}: the sheet is {} by {}, over the limit of {} pixels a side; split it", place, sheet.width,
             sheet.height, largestSheet);
    return makeModel(gridOfSheet(sheet, options, place), options.occlusion, place);
}

Model loadSheet(const std::string& path, const SheetOptions& options) {
    return loadAndFollow(path, [=] {
        const std::string place = fmt::format("voxel.loadSheet: '{}'", path);
        const Pixels sheet = formats::decodeImage(readFile(path, place), place, largestSheet);
        return makeModel(gridOfSheet(sheet, options, place), options.occlusion, place);
    });
}

int Model::mass() const { return live(*this, "model.mass").mass; }
int Model::glowCount() const { return live(*this, "model.glowCount").glowCount; }
int Model::width() const { return live(*this, "model.width").grid.size()[0]; }
int Model::height() const { return live(*this, "model.height").grid.size()[1]; }
int Model::length() const { return live(*this, "model.length").grid.size()[2]; }
Mesh Model::mesh() const { return live(*this, "model:mesh").meshes.lit; }
Mesh Model::glowMesh() const { return live(*this, "model:glowMesh").meshes.glowing; }
Mesh Model::shadowMesh() const { return live(*this, "model:shadowMesh").meshes.shadow; }
void Model::release() { *data_ = {.released = true}; }

std::optional<Voxel> Model::at(int x, int y, int z) const {
    const Cell cell = live(*this, "model:at").grid.at({x, y, z});
    if (!cell) return std::nullopt;
    const auto [r, g, b] = cell.color;
    return Voxel{{r / 255.0, g / 255.0, b / 255.0}, cell.kind == Cell::Kind::Glowing};
}

void Model::draw(Draw& draw, double x, double y, double z, double scale) const {
    record("model:draw", draw, *this, {}, {x, y, z}, scale);
}

void Model::drawShadow(Draw& draw, double x, double y, double z, double scale) const {
    constexpr const char* call = "model:drawShadow";
    record(call, draw, live(*this, call).meshes.shadow, data_->unlit, {}, {x, y, z}, scale);
}

void Model::draw(Draw& draw, const Mat4& matrix, double x, double y, double z, double scale) const {
    record("model:draw", draw, *this, matrix, {x, y, z}, scale);
}

void Scene::draw(Draw& draw, double x, double y, double z, double scale) const {
    for (const Instance& instance : instances) {
        if (instance.model < 0 || instance.model >= std::ssize(models))
            fail("scene:draw: an instance names model {}, and there are {}; count from 0", instance.model,
                 models.size());
        if (!instance.hidden) record("scene:draw", draw, models[instance.model], instance.matrix, {x, y, z}, scale);
    }
}

}  // namespace corsac::voxel
