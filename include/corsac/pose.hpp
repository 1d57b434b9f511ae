#pragma once

// Poses, which animate models. <corsac/model.hpp> includes this.

#include <corsac/math.hpp>
#include <corsac/model_lights.hpp>
#include <corsac/name_or_index.hpp>
#include <corsac/triangles.hpp>

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace corsac {

namespace model {
struct PoseState;
}

class Mesh;
class Model;

struct Bounds {
    Vec3 min, max;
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
    bool sync = false;     ///< start as far through it as the last clip was, so that a walk and a run keep in step
    /// A clip that does not loop gives way to what is under it over this many seconds before its end.
    std::optional<double> fadeOut;
};

/// What an additive layer measures its clips from.
enum class AdditiveReference : std::uint8_t { Start, Rest };

struct LayerOptions {
    /// The nodes that it moves, with all those below them. With none here or in `shares`, it moves every node.
    std::vector<std::string> mask;
    /// How much of the layer a node and those below it take, from 0 to 1. These overrule `mask`.
    std::map<std::string, double> shares;
    bool additive = false;  ///< its clips add their movement to what is under them
    AdditiveReference reference = AdditiveReference::Start;
    std::optional<double> weight;  ///< as PoseLayer::setWeight
    friend bool operator==(const LayerOptions&, const LayerOptions&) = default;
};

struct AimOptions {
    /// What points at the target, in the node's own axes. By default it is what faces the model's +Z at rest.
    std::optional<Vec3> axis;
    std::optional<Vec3> hinge;  ///< the node turns only about this axis of its own
    double limit = pi;          ///< the most that it turns from where the clips leave it
    double weight = 1;
    double fade = 0;  ///< seconds over which the weight changes
};

struct ReachOptions {
    std::optional<Vec3> pole;   ///< a point that the elbow or knee bends towards; without it, as the clips bend it
    std::string middle;         ///< the elbow or knee; the tip's parent by default
    std::string root;           ///< the shoulder or hip; the middle's parent by default
    bool keepRotation = false;  ///< the tip stays turned as the clips leave it, as a foot should
    double weight = 1;
    double fade = 0;  ///< seconds over which the weight changes
};

/// What is left out stays as the clips have it.
struct PinOptions {
    std::optional<Vec3> position;
    std::optional<double> angle;
    Vec3 axis = {0, 1, 0};
    double weight = 1;
    double fade = 0;  ///< seconds over which the weight changes
};

/// Where a thing sits on its node, in the node's axes and the model's units.
struct AttachOptions {
    Vec3 offset;
    double angle = 0;
    Vec3 axis = {0, 1, 0};
    double scale = 1;
};

struct RootMotionOptions {
    bool vertical = false;  ///< take its rise and fall too, as for a climb
    bool turn = false;      ///< take its turning about the model's Y axis too
};

/// What to add to a character's position and heading.
struct RootMotion {
    Vec3 offset;
    double angle = 0;
};

struct AnimationEvent {
    std::string name, clip;
    std::optional<std::string> layer;  ///< none for the pose's own clip
    double time = 0;                   ///< in the clip
};

/// Where a ray meets a model.
struct ModelHit {
    Vec3 position;
    Vec3 normal;  ///< of the triangle, on the ray's side
    double distance = 0;
    std::string node;                  ///< which draws the triangle
    std::optional<std::string> joint;  ///< on a skinned mesh, the one that pulls most on that place
};

/// Plays clips over those of its pose and of the layers before it. Methods are as in Pose.
class PoseLayer {
public:
    PoseLayer() = default;
    PoseLayer(std::shared_ptr<model::PoseState> pose, std::size_t index) : pose_(std::move(pose)), index_(index) {}

    void play(std::string_view clip, const ClipOptions& options = {});
    /// Gives way to what is under it over `fade` seconds.
    void stop(double fade = 0);
    void seek(double time);
    void setSpeed(double speed);
    /// How much of it shows, from 0 to 1. It can be called every frame: the same weight does not restart a fade.
    void setWeight(double weight, double fade = 0);

    std::optional<std::string_view> clip() const;
    double time() const;
    double speed() const;
    bool finished() const;
    double weight() const;

private:
    std::shared_ptr<model::PoseState> pose_;
    std::size_t index_ = 0;
};

/// One copy of a model, with a clock of its own. Copies of the handle refer to the same pose. The points that it takes
/// and gives are in the model's coordinates, or after `place` in the world's.
class Pose {
public:
    Pose() = default;
    explicit Pose(std::shared_ptr<model::PoseState> data) : data_(std::move(data)) {}

    // Clips

    /// Starts a clip. For the clip that is already playing it only sets `loop`, `speed` and `fadeOut`, so it can be
    /// called every frame. A finished clip starts again.
    void play(std::string_view clip, const ClipOptions& options = {});
    /// Returns to rest over `fade` seconds. Layers go on.
    void stop(double fade = 0);
    /// Advances clips and fades, in every layer. Fades ignore `speed`.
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

    /// The layer of that name, which is added on top if it is new.
    PoseLayer layer(std::string_view name);
    /// Likewise, and replaces its options.
    PoseLayer layer(std::string_view name, const LayerOptions& options);

    /// Those of Model::setEvents that the last update passed, in order. They are valid until the next.
    std::span<const AnimationEvent> events() const;
    /// Whether the last update passed an event of that name.
    bool fired(std::string_view event) const;

    /// Keeps a node from travelling, and gives the way that it would have gone as `rootMotion`.
    void setRootMotion(NameOrIndex node, const RootMotionOptions& options = {});
    void clearRootMotion();
    /// Of the last update.
    RootMotion rootMotion() const;

    // Nodes. Each setting lasts until it is set again or cleared, and applies on top of the clips.

    /// Moves a node along its own axes, in its parent's units.
    void setOffset(NameOrIndex node, double x, double y, double z);
    /// Turns a node about an axis of its own.
    void setRotation(NameOrIndex node, double angle, double x = 0, double y = 1, double z = 0);
    void setScale(NameOrIndex node, const Vec3& scale);
    void setScale(NameOrIndex node, double scale) { setScale(node, {scale, scale, scale}); }
    /// Undoes those three.
    void clearNode(NameOrIndex node);

    /// Leaves out what a node and those below it draw.
    void hide(NameOrIndex node, bool hidden = true);
    void show(NameOrIndex node);
    /// Whether it or a node above it is hidden.
    bool isHidden(NameOrIndex node) const;

    /// Turns a node to face a point.
    void aim(NameOrIndex node, const Vec3& target, const AimOptions& options = {});
    void clearAim(NameOrIndex node, double fade = 0);
    /// Bends the two joints above a hand or a foot so that it comes to a point, or as near as it can.
    void reach(NameOrIndex node, const Vec3& target, const ReachOptions& options = {});
    void clearReach(NameOrIndex node, double fade = 0);
    /// Holds a node where `position` and `rotation` would then find it, as for a ragdoll.
    void pin(NameOrIndex node, const PinOptions& options);
    void clearPin(NameOrIndex node, double fade = 0);

    /// Replaces the weight of a morph target, in every mesh that has it or in one node's. An index is its place in
    /// Model::morphs for the same `node`.
    void setMorph(NameOrIndex morph, double weight, const std::optional<NameOrIndex>& node = {});
    /// Gives a target back to the clips, or with no name all of them.
    void clearMorph(const std::optional<NameOrIndex>& morph = {}, const std::optional<NameOrIndex>& node = {});
    double morph(NameOrIndex morph, const std::optional<NameOrIndex>& node = {}) const;

    /// Draws a thing on a node whenever this pose is drawn. Attaching it there again replaces its options.
    void attach(NameOrIndex node, const Model& thing, const AttachOptions& options = {});
    void attach(NameOrIndex node, const Pose& thing, const AttachOptions& options = {});
    void attach(NameOrIndex node, const Mesh& thing, const AttachOptions& options = {});
    /// Takes off everything that is attached to the node.
    void detach(NameOrIndex node);

    // Where it is

    /// Puts the pose in the world, turned about `axis`. It is drawn there, and takes and gives the world's points.
    void place(double x, double y, double z, double angle = 0, double scale = 1, const Vec3& axis = {0, 1, 0});

    /// Where a node or joint is now.
    Vec3 position(NameOrIndex node) const;
    Rotation rotation(NameOrIndex node) const;
    Mat4 matrix(NameOrIndex node) const;
    /// A box that holds the model in this pose. It may be larger than needed.
    Bounds bounds() const;
    /// As in Model, but in this pose and without its hidden nodes.
    Triangles triangles(const std::optional<NameOrIndex>& node = {}) const;
    std::optional<ModelHit> raycast(const Vec3& origin, const Vec3& direction, double distance = 1e18) const;

    /// As for a Model, where their nodes are now. The lights leave out hidden nodes, and include what is attached.
    std::vector<ModelLight> lights(const ModelLightOptions& options = {}) const;
    std::vector<ModelCamera> cameras() const;

    Model model() const;

    /// For the engine's own use.
    const std::shared_ptr<model::PoseState>& data() const { return data_; }

private:
    std::shared_ptr<model::PoseState> data_;
};

}  // namespace corsac
