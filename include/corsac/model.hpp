#pragma once

#include <corsac/math.hpp>
#include <corsac/mesh.hpp>
#include <corsac/pose.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace corsac {

namespace model {
struct ModelState;
}  // namespace model

class Material;

struct AnimationClip {
    std::string name;     ///< "clip1" and so on where the file gives none
    double duration = 0;  ///< seconds
};

/// A moment in a clip that a game wants to hear of, such as a footfall.
struct ClipEvent {
    std::string name;
    double time = 0;  ///< seconds
};

struct ModelNode {
    std::string name;
    int index = 0;  ///< in Model::nodes
    std::optional<std::string> parent;
    std::vector<std::string> children;
};

/// Meshes, materials, nodes and clips, from Assets::model. Copies refer to the same model, which lives as long as any
/// of them or of its poses does.
class Model {
public:
    Model() = default;
    explicit Model(std::shared_ptr<model::ModelState> data) : data_(std::move(data)) {}

    /// False for a default-constructed model and once it is released.
    explicit operator bool() const;

    /// Of its vertices when no clip plays, in its own units.
    Bounds bounds() const;
    /// These two are valid until the model is released.
    std::span<const AnimationClip> clips() const;
    /// The names of its nodes and joints, parents first. Each is unique, and none is empty.
    std::span<const std::string> nodes() const;
    ModelNode node(NameOrIndex node) const;
    bool hasNode(std::string_view name) const;
    /// The names of its morph targets, or of those of one node's mesh.
    std::vector<std::string> morphs(const std::optional<NameOrIndex>& node = {}) const;
    int triangleCount() const;
    /// What was wrong with its files, and what is drawn instead. Loading prints them too.
    std::span<const std::string> warnings() const;
    /// The lights and cameras of its file at rest, in its own coordinates, for Draw::setLighting and Draw::setCamera.
    std::vector<ModelLight> lights(const ModelLightOptions& options = {}) const;
    std::vector<ModelCamera> cameras() const;
    /// A change to one shows in all that this model and its poses draw afterwards.
    std::vector<Material> materials() const;
    Material material(std::string_view name) const;
    /// Its surface at rest, in its own coordinates: all of it, or what a node and those below it draw.
    Triangles triangles(const std::optional<NameOrIndex>& node = {}) const;
    /// The nearest triangle that a ray meets at rest, from either side. The ray is in the model's coordinates.
    std::optional<ModelHit> raycast(const Vec3& origin, const Vec3& direction, double distance = 1e18) const;
    /// Sorts its triangles for rays now. Otherwise the first ray that comes near each mesh does that.
    void prepareRays() const;

    /// Replaces the events of a clip, which every pose then reports as it plays past them.
    void setEvents(std::string_view clip, std::vector<ClipEvent> events);
    void clearEvents(std::string_view clip);

    /// As for a Mesh, with the width in the model's units. Every pose shows them.
    void setFringes(const FringeOptions& options = {});
    void clearFringes();

    /// A model that shares this one's memory, and whose materials, fringes and release are its own.
    Model copy() const;

    /// A new pose, at rest.
    Pose pose() const;

    /// Frees its meshes and textures now. Any later use, through any copy or pose, is an error.
    void release();

    /// For the engine's own use.
    const std::shared_ptr<model::ModelState>& data() const { return data_; }

private:
    std::shared_ptr<model::ModelState> data_;
};

}  // namespace corsac
