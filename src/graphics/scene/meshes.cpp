#include "base/fail.hpp"
#include "scene/instances.hpp"
#include "scene/primitives.hpp"
#include "scene/quick.hpp"

namespace corsac::draw {

namespace {

constexpr std::size_t maxCachedSpheres = 64;

}  // namespace

SceneRecorder::SceneRecorder(Context& context, TileSource& tiles)
    : context_(context), tiles_(tiles), cube_(makeCube()), plane_(makePlane()), stroke_(makeSquare()) {}

void SceneRecorder::failOnMatrix(const char* call) {
    fail("{}: the model matrix takes it past ±{:g}; the matrix lasts across frames, so undo each transform with "
         "popModel or resetModel",
         call, maxMagnitude);
}

void SceneRecorder::push() {
    models_.settle();
    if (tryPush()) return;
    fail("draw:pushModel: the model stack is {} deep, which is its limit; give each pushModel a popModel",
         modelStackDepth);
}

void SceneRecorder::translate(double x, double y, double z) {
    requireUsable("draw:translate", "x y z", x, y, z);
    models_.settle();
    models_.tryTranslate(x, y, z);
}

void SceneRecorder::rotate(double angle, double x, double y, double z) {
    models_.settle();
    if (tryRotate(angle, x, y, z)) return;
    requireUsable("draw:rotate", "angle x y z", angle, x, y, z);
    if (const double length = std::hypot(x, y, z); length > 1e-30)
        tryRotate(quickAngle(angle), x / length, y / length, z / length);
}

void SceneRecorder::setMatrix(const char* call, const Affine3& matrix) {
    if (!matrix.usable()) failOnMatrix(call);
    models_.setMatrix(matrix);
}

// Such a shape is never repeated, since the material may change before the next.
bool SceneRecorder::placeWithValues(const char* call, const std::shared_ptr<Geometry>& geometry, uint first, uint count,
                                    const void* mesh, const Vec3& at, const Vec3& scale) {
    const SurfaceValues* material = selectedValues(call);
    if (!material) return false;
    uint uses = usesOf(call, *geometry);
    if (first + count <= geometry->faceIndexCount()) uses &= ~useFringes;
    const Placed::Appearance appearance = appearanceWith(call, *material, geometry, first, count, uses);
    Affine3 placed = models_.matrix().scaled(scale.x, scale.y, scale.z);
    placed.offset += at;
    if (!placed.usable()) failOnMatrix(call);
    context_.batcher()
        .addInstances(1, mesh, context_.state().texture.surface)
        ->set(placed.axes, placed.offset,
              {appearance.color, appearance.style, appearance.part, appearance.uses | usesOfColor(appearance.color)});
    return true;
}

[[gnu::always_inline]] inline void SceneRecorder::place(const char* call, const std::shared_ptr<Geometry>& geometry,
                                                        uint first, uint count, const void* mesh, const Vec3& at,
                                                        const Vec3& scale) {
    const State& state = context_.state();
    if (state.surface && placeWithValues(call, geometry, first, count, mesh, at, scale)) [[unlikely]]
        return;
    Batcher& batcher = context_.batcher();
    const PaintRef& paint = context_.selectedPaint(call, geometry->uvOutside);
    uint uses = usesOf(call, *geometry);
    if (uses & useFringes && first + count <= geometry->faceIndexCount()) uses &= ~useFringes;
    const Solid solid{mesh, geometry.get(), paint.index | state.blendStyle,
                      batcher.partFor(geometry, first, count, paint.own), state.blendUses | paint.uses | uses};
    if (scale.x != scale.y || scale.x != scale.z) models_.settle();
    if (!tryPlace(solid, at, scale, false)) failOnMatrix(call);
    if (count != geometry->indices.size()) return;
    last_ = solid;
    batcher.allowInstanceRepeats();
}

void SceneRecorder::cube(double x, double y, double z, double size) {
    if (tryCube(x, y, z, size)) return;
    requireUsable("draw:cube", "x y z size", x, y, z, size);
    place("draw:cube", cube_, 0, 36, cube_.get(), {x, y, z}, {size, size, size});
}

void SceneRecorder::plane(double x, double y, double z, double width, double depth) {
    requireUsable("draw:plane", "x y z width depth", x, y, z, width, depth);
    place("draw:plane", plane_, 0, 6, plane_.get(), {x, y, z}, {width, 1, depth});
}

void SceneRecorder::sphere(double x, double y, double z, double radius, int segments) {
    constexpr const char* call = "draw:sphere";
    requireUsable(call, "x y z radius", x, y, z, radius);
    auto found = spheres_.find(segments);
    if (found == spheres_.end()) {
        if (spheres_.size() >= maxCachedSpheres)
            std::erase_if(spheres_, [](const auto& sphere) { return sphere.second.use_count() == 1; });
        found = spheres_.emplace(segments, makeSphere(call, segments)).first;
    }
    const std::shared_ptr<Geometry>& sphere = found->second;
    if (isRepeatOf(sphere.get()) && tryPlace(last_, {x, y, z}, {radius, radius, radius}, true)) return;
    place(call, sphere, 0, sphere->indices.size(), sphere.get(), {x, y, z}, {radius, radius, radius});
}

void SceneRecorder::mesh(const MeshState& mesh, const Vec3& at, const Vec3& scale) {
    constexpr const char* call = "draw:mesh";
    if (tryMesh(mesh, at, scale)) return;
    requireUsable(call, "x y z sx sy sz", at.x, at.y, at.z, scale.x, scale.y, scale.z);
    if (!isEmpty(mesh.live(call))) place(call, mesh.geometry, 0, mesh.geometry->indices.size(), &mesh, at, scale);
}

void SceneRecorder::meshRange(const MeshState& mesh, int first, int count, const Vec3& at, const Vec3& scale) {
    constexpr const char* call = "draw:meshRange";
    requireUsable(call, "x y z sx sy sz", at.x, at.y, at.z, scale.x, scale.y, scale.z);
    const Geometry& geometry = mesh.live(call);
    if (first < 0 || count < 0 || std::int64_t{first} + count > std::ssize(geometry.indices))
        fail("{}: {} indices from {} are not among the mesh's {}; the first is 0", call, count, first,
             geometry.indices.size());
    if (first % 3 || count % 3)
        fail("{}: first is {} and count is {}; pass multiples of 3, for whole triangles", call, first, count);
    if (count && !isEmpty(geometry)) place(call, mesh.geometry, first, count, &mesh, at, scale);
}

void SceneRecorder::instances(const MeshState& mesh, std::span<const Instance> instances, const Vec3& at) {
    constexpr const char* call = "draw:instances";
    requireUsable(call, "x y z", at.x, at.y, at.z);
    const Geometry& geometry = mesh.live(call);
    if (isEmpty(geometry) || instances.empty()) return;
    const Affine3 model = models_.matrix();
    if (!model.usable()) failOnMatrix(call);
    const State& state = context_.state();
    Batcher& batcher = context_.batcher();
    const auto plain = [&]() -> Placed::Appearance {
        const PaintRef& paint = context_.selectedPaint(call, geometry.uvOutside);
        const uint uses = state.blendUses | paint.uses | usesOf(call, geometry);
        const uint part = batcher.partFor(mesh.geometry, 0, geometry.indices.size(), paint.own);
        return {context_.color(), paint.index | state.blendStyle, part, uses};
    };
    const SurfaceValues* material = state.surface ? selectedValues(call) : nullptr;
    const Placed::Appearance appearance =
        material ? appearanceWith(call, *material, mesh.geometry, 0, geometry.indices.size(), usesOf(call, geometry))
                 : plain();

    Placed* const first = batcher.addInstances(instances.size(), &mesh, state.texture.surface);
    const std::optional<std::size_t> bad =
        placeInstances(instances, {model.axes, model.offset + at}, appearance, first);
    if (!bad) return;
    batcher.dropInstances(first);
    const Instance& it = instances[*bad];
    failUnusable(fmt::format("{}: instance {} (counting from 0)", call, *bad).c_str(),
                 "x y z sx sy sz qx qy qz qw angle ax ay az",
                 {it.x, it.y, it.z, it.sx, it.sy, it.sz, it.qx, it.qy, it.qz, it.qw, it.angle, it.ax, it.ay, it.az});
}

}  // namespace corsac::draw
