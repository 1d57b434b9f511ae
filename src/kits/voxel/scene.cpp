// Models and scenes from MagicaVoxel files. The file's x, y and z are our x, -z and y.

#include "voxel/scene.hpp"

#include "base/fail.hpp"
#include "voxel/state.hpp"

namespace corsac::voxel {

namespace {

using formats::VoxFile;

constexpr std::int64_t maxSceneCells = 4 * maxCells;

class Source {
public:
    Source(const VoxFile& file, const Options& options, const std::string& place) {
        const Glow glow(options.glow, place);
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            cells_[i] = glow.cellOf(file.palette[i]);
            if (file.emits[i]) cells_[i].kind = Cell::Kind::Glowing;
        }
    }

    // Calls `put` with each voxel of a model, in our axes.
    template <class Put>
    void list(const VoxFile::Model& model, const VoxFile::Transform& transform, const Put& put) const {
        for (const auto [x, y, z, color] : model.voxels) {
            // Twice the voxel's centre, which is a whole number.
            const auto twice = [&](int at, int axis) { return 2 * (at - model.size[axis] / 2) + 1; };
            VoxFile::Cell at = transform.turn({twice(x, 0), twice(y, 1), twice(z, 2)});
            for (int axis = 0; axis < 3; ++axis) at[axis] = (at[axis] >> 1) + transform.offset[axis];
            put({at[0], at[2], -at[1] - 1}, cells_[color]);
        }
    }

private:
    std::array<Cell, 256> cells_;
};

// `origin` is where the model's own origin lies from its pivot.
Mat4 matrixOf(const VoxFile::Transform& transform, const Vec3& origin) {
    const auto ours = [](const VoxFile::Cell& v) { return Vec3{double(v[0]), double(v[2]), double(-v[1])}; };
    const Vec3 x = ours(transform.turn({1, 0, 0})), y = ours(transform.turn({0, 0, 1})),
               z = ours(transform.turn({0, -1, 0}));
    Mat4 matrix;
    float* column = matrix.m.data();
    for (const Vec3& v : {x, y, z, ours(transform.offset) + x * origin.x + y * origin.y + z * origin.z}) {
        column[0] = float(v.x), column[1] = float(v.y), column[2] = float(v.z);
        column += 4;
    }
    return matrix;
}

}  // namespace

Model modelOf(const VoxFile& file, const Options& options, const std::string& place) {
    const Source source(file, options, place);
    std::int64_t voxels = 0;
    for (const VoxFile::Instance& instance : file.instances)
        voxels += instance.hidden ? 0 : std::ssize(file.models[instance.model].voxels);
    if (voxels > maxCells)
        fail("{}: its scene shows {} voxels, over the limit of {} for one model; load it with voxel.loadScene", place,
             voxels, maxCells);
    Fitted fitted = fitGrid(place, [&](const auto& put) {
        for (const VoxFile::Instance& instance : file.instances)
            if (!instance.hidden) source.list(file.models[instance.model], instance.transform, put);
    });
    return makeModel(std::move(fitted.grid), options.occlusion, place);
}

Scene sceneOf(const VoxFile& file, const Options& options, const std::string& place) {
    const Source source(file, options, place);
    Scene scene;
    std::vector<Vec3> origins;
    std::int64_t cells = 0, faces = 0;
    const auto checkTotals = [&] {
        if (cells > maxSceneCells || faces > 4 * maxFaces)
            fail("{}: its models have over {} cells or {} faces, which are the limits; split the scene", place,
                 maxSceneCells, 4 * maxFaces);
    };
    for (const VoxFile::Model& model : file.models) {
        Box box;
        source.list(model, {}, [&](const Position& at, const Cell&) { box.add(at); });
        const auto [x, y, z] = box.size();
        cells += std::int64_t{x} * y * z;
    }
    checkTotals();
    for (const VoxFile::Model& model : file.models) {
        auto [grid, corner] = fitGrid(place, [&](const auto& put) { source.list(model, {}, put); });
        origins.push_back({corner[0] + grid.size()[0] / 2.0, double(corner[1]), corner[2] + grid.size()[2] / 2.0});
        const Model& made = scene.models.emplace_back(makeModel(std::move(grid), options.occlusion, place));
        faces += (made.mesh().vertexCount() + made.glowMesh().vertexCount()) / 4;
        checkTotals();
    }
    for (const auto& [model, transform, name, layer, hidden] : file.instances)
        scene.instances.push_back({model, matrixOf(transform, origins[model]), name, layer, hidden});
    return scene;
}

Model load(const std::string& path, const Options& options) {
    const std::string place = fmt::format("voxel.load: '{}'", path);
    return loadAndFollow(path,
                         [=] { return modelOf(formats::parseVox(readFile(path, place), place), options, place); });
}

Scene loadScene(const std::string& path, const Options& options) {
    const std::string place = fmt::format("voxel.loadScene: '{}'", path);
    return sceneOf(formats::parseVox(readFile(path, place), place), options, place);
}

}  // namespace corsac::voxel
