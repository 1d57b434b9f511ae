#pragma once

#include <corsac/math.hpp>
#include <corsac/mesh.hpp>
#include <corsac/name_or_index.hpp>
#include <corsac/triangles.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace corsac {

namespace model {
struct ModelState;
struct PoseState;
}  // namespace model

class Pose;

struct Bounds {
    Vec3 min, max;
};

struct AnimationClip {
    std::string name;     ///< "clip1" and so on where the file gives none
    double duration = 0;  ///< seconds
};

/// A turn about an axis of length 1, as Draw::rotate takes it.
struct Rotation {
    double angle = 0;
    Vec3 axis = {0, 1, 0};
};

struct ClipOptions {
    bool loop = true;      ///< otherwise the clip stops on its last frame
    double speed = 1;      ///< negative plays it backwards, from its end
    double fade = 0;       ///< seconds over which it takes over from what the pose shows now
    bool restart = false;  ///< start again even if this clip is playing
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
    /// The names of its nodes and joints, parents first.
    std::span<const std::string> nodes() const;
    int triangleCount() const;
    /// Its surface at rest, in its own coordinates: all of it, or what a node and those below it draw.
    Triangles triangles(const std::optional<NameOrIndex>& node = {}) const;

    /// As for a Mesh, with the width in the model's units. Every pose shows them.
    void setFringes(const FringeOptions& options = {});
    void clearFringes();

    /// A model that shares this one's memory, and whose fringes and release are its own.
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

/// One copy of a model, with a clock of its own. Copies of the handle refer to the same pose.
class Pose {
public:
    Pose() = default;
    explicit Pose(std::shared_ptr<model::PoseState> data) : data_(std::move(data)) {}

    /// Starts a clip. For the clip that is already playing it only sets `loop` and `speed`, so it can be called every
    /// frame. A finished clip starts again.
    void play(std::string_view clip, const ClipOptions& options = {});
    /// Returns to rest over `fade` seconds.
    void stop(double fade = 0);
    /// Advances clips and fades. Fades ignore `speed`.
    void update(double dt);
    /// Moves to a time in the current clip. It wraps if the clip loops, and is clamped if not.
    void seek(double time);
    void setSpeed(double speed);

    /// The name of the current clip; nothing at rest. It is valid until the model is released.
    std::optional<std::string_view> clip() const;
    double time() const;
    double speed() const;
    /// Whether a clip that does not loop has reached its end.
    bool finished() const;

    /// Where a node or joint is now, in the model's coordinates. Of nodes that share a name, the first is used.
    Vec3 position(std::string_view node) const;
    Rotation rotation(std::string_view node) const;
    Mat4 matrix(std::string_view node) const;
    /// A box that holds the model in this pose. It may be larger than needed.
    Bounds bounds() const;

    /// As Model::triangles, in this pose.
    Triangles triangles(const std::optional<NameOrIndex>& node = {}) const;

    Model model() const;

    /// For the engine's own use.
    const std::shared_ptr<model::PoseState>& data() const { return data_; }

private:
    std::shared_ptr<model::PoseState> data_;
};

}  // namespace corsac
