#pragma once

#include "frame/recording/context.hpp"
#include "frame/vertex_format.hpp"
#include "scene/model_stack.hpp"
#include "scene/surface_values.hpp"

#include <map>

namespace corsac::draw {

struct Deformation;

// Supplies the textures that a mesh's tiles name by number.
class TileSource {
public:
    virtual ~TileSource() = default;
    // Fills in the frame's paint firstTilePaint + i for each bit i of `layers`, and gives the `use` flags that they
    // need.
    virtual uint addTiles(Context& context, const char* call, std::uint64_t layers) = 0;
};

// Records 3D solids, meshes, models, effects and lights, under a stack of model matrices. Methods named as in
// corsac::Draw do what that says. The `try` forms (see Context) are in quick.hpp.
class SceneRecorder {
public:
    SceneRecorder(Context& context, TileSource& tiles);

    // The camera and lights (lights.cpp)

    void setCamera(const Camera& camera);
    void setViewProjection(const Mat4& matrix);
    // With no radius the ground is flat.
    void setCurvature(std::optional<double> radius);
    void setLighting(const SceneLighting& lighting);
    void setSorting(bool sorts);
    // A point light of the current colour, or with a cone a spot light.
    void lamp(const char* call, const Vec3& position, const std::optional<Cone>& cone, double radius, double intensity,
              const LampOptions& options);
    // Likewise in that colour. The position, the radius and the colour must have been checked.
    void addLamp(const char* call, const Vec3& position, const std::optional<Cone>& cone, double radius,
                 const Color& color, const LampOptions& options, double intensity = 1);
    // Cascade i draws only the shapes before `ends[i]`.
    void endShadowCasters(const std::array<Mark, 4>& ends);

    // The model matrix and meshes (meshes.cpp)

    void push();
    bool tryPush() { return models_.tryPush(); }
    void pop() { models_.pop(); }
    void reset() { models_.reset(); }
    void translate(double x, double y, double z);
    inline bool tryTranslate(double x, double y, double z);
    void rotate(double angle, double x, double y, double z);
    inline bool tryRotate(double angle, double x, double y, double z);
    void scale(double x, double y, double z) {
        requireUsable("draw:scale", "x y z", x, y, z);
        models_.scale(x, y, z);
    }
    Affine3 matrix() { return models_.matrix(); }
    void setMatrix(const char* call, const Affine3& matrix);
    [[noreturn]] static void failOnMatrix(const char* call);
    const Vec3& origin() const { return models_.top().offset; }

    void cube(double x, double y, double z, double size);
    inline bool tryCube(double x, double y, double z, double size);
    void sphere(double x, double y, double z, double radius, int segments);
    void plane(double x, double y, double z, double width, double depth);
    void mesh(const MeshState& mesh, const Vec3& at, const Vec3& scale);
    inline bool tryMesh(const MeshState& mesh, const Vec3& at, const Vec3& scale);
    void meshRange(const MeshState& mesh, int first, int count, const Vec3& at, const Vec3& scale);
    void instances(const MeshState& mesh, std::span<const Instance> instances, const Vec3& at);

    // Draws one part of a model, tinted by the current colour. `placed` takes the place of the model matrix.
    // `deformation` is null for a rigid part. (models.cpp)
    void modelPart(const MeshState& mesh, const SurfaceValues& material, const Affine3& placed,
                   const Deformation* deformation);

    // Lines and points (strokes.cpp)

    void line(const Vec3& from, const Vec3& to, double width);
    void lines(std::span<const Vec3> ends, double width);
    void polyline(std::span<const Vec3> points, double width);
    void point(const Vec3& at, double size);
    void points(std::span<const Vec3> points, double size);

    // Effects (effects.cpp)

    void billboard(double x, double y, double z, double size, double angle);
    void beam(const Vec3& from, const Vec3& to, double width);

private:
    // An instance's part, style and uses, without its place and colour.
    struct Solid {
        const void* mesh = nullptr;  // names its run
        const Geometry* geometry = nullptr;
        uint style = 0, part = 0, uses = 0;
    };

    // What the lines or points of one call share.
    struct Pen {
        Affine3 model;
        float width;
        Placed::Appearance appearance;

        // Gives false if a number is bad.
        bool place(const Vec3& from, const Vec3& to, Placed& out) const;
    };

    static bool isEmpty(const Geometry& geometry) { return geometry.vertexCount == 0 || geometry.indices.empty(); }
    // Throws if the selected material reads an attribute that the geometry lacks.
    void requireFit(const char* call, const Geometry& geometry) const {
        if (const ShaderState* material = context_.state().material.get(); material && material->program) [[unlikely]]
            requireAttributes(call, *material->program, geometry.format);
    }
    uint usesOf(const char* call, const Geometry& geometry) {
        requireFit(call, geometry);
        return geometry.uses | (geometry.tileMask ? tiles_.addTiles(context_, call, geometry.tileMask) : 0);
    }
    bool isRepeatOf(const void* mesh) const { return last_.mesh == mesh && context_.batcher().canRepeatInstance(); }
    void place(const char* call, const std::shared_ptr<Geometry>& geometry, uint first, uint count, const void* mesh,
               const Vec3& at, const Vec3& scale);
    inline bool tryPlace(const Solid& solid, const Vec3& at, const Vec3& scale, bool isRepeat);
    // Gives false unless the selected material has values.
    bool placeWithValues(const char* call, const std::shared_ptr<Geometry>& geometry, uint first, uint count,
                         const void* mesh, const Vec3& at, const Vec3& scale);

    // Materials (materials.cpp). A shape, unlike a model's part, shows the selected texture if its material has none.

    // Those of the selected material, or null if it has only code.
    const SurfaceValues* selectedValues(const char* call) const;
    const SurfacePaint& materialPaint(const char* call, const SurfaceValues& material, bool uvOutside, bool isShape);
    void addValues(const char* call, const SurfaceValues& material, bool uvOutside, bool emits, SurfacePaint& made);
    // Of a shape whose geometry has those `uses`.
    Placed::Appearance appearanceWith(const char* call, const SurfaceValues& material,
                                      const std::shared_ptr<Geometry>& geometry, uint first, uint count, uint uses);

    Pen penFor(const char* call, const char* name, double width);
    void stroke(const char* call, const Pen& pen, const Vec3& from, const Vec3& to);
    // Draws from every `step`th point to the one that is `reach` after it.
    void strokes(const char* call, std::span<const Vec3> points, std::size_t step, std::size_t reach, double width);
    void effect(const char* call, const Vec3& at, Floats widthAndShape, uint kind, uint uses);

    Context& context_;
    TileSource& tiles_;
    // A constant that GCC would otherwise put together in every call.
    Floats largest_ = Floats{} + static_cast<float>(maxMagnitude);
    Solid last_;  // the last whole mesh that was drawn, for as long as the batcher allows repeats of it
    ModelStack models_;
    std::shared_ptr<Geometry> cube_, plane_, stroke_;
    SurfaceValues strokeMaterial_{.alpha = SurfaceValues::Alpha::Blend, .unlit = true};
    std::map<int, std::shared_ptr<Geometry>> spheres_;
};

}  // namespace corsac::draw
