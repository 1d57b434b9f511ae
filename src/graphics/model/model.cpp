#include "base/fail.hpp"
#include "model/state.hpp"

#include <glm/gtc/quaternion.hpp>

#include <bit>
#include <cmath>

namespace corsac {
namespace model {
namespace {

Bounds toBounds(const Box& box) { return {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}}; }

void checkLive(const ModelState& model, const char* call) {
    if (!model.rig) fail("{}: the model '{}' was released; load it again with assets:model", call, model.path);
}

double finite(double value, const char* call, const char* name) {
    if (!std::isfinite(value)) fail("{}: {} is {}; pass a finite number", call, name, value);
    return value;
}

double seconds(double value, const char* call, const char* name) {
    if (!std::isfinite(value) || value < 0) fail("{}: {} is {}; pass 0 or more seconds", call, name, value);
    return value;
}

const std::string& nameOf(const AnimationClip& clip) { return clip.name; }
const std::string& nameOf(const std::string& node) { return node; }

template <class Item>
int indexOf(const std::vector<Item>& items, std::string_view name, const ModelState& model, const char* call,
            const char* kind) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (nameOf(items[i]) == name) return static_cast<int>(i);
    }
    constexpr std::size_t longestList = 600;
    std::string choices;
    for (const Item& item : items) {
        if (nameOf(item).empty()) continue;
        choices += choices.empty() ? "use " : ", ";
        if (choices.size() > longestList) {
            choices += "...";
            break;
        }
        choices += '"' + nameOf(item) + '"';
    }
    fail("{}: '{}' has no {} called \"{}\"; {}", call, model.path, kind, name,
         choices.empty() ? "export it with one, as glTF" : choices);
}

// A clip goes on under its name, wherever that now is among the clips.
void catchUp(PoseState& pose) {
    const ModelState& model = *pose.model;
    int clip = Animator::atRest;
    for (int i = 0; pose.animator.clip() >= 0 && i < std::ssize(model.clips) && clip < 0; ++i)
        if (model.clips[i].name == model.earlierClips[pose.version][pose.animator.clip()].name) clip = i;
    pose.animator.moveOver(*model.rig, clip);
    pose.version = model.earlierClips.size();
}

const Mat4& nodeMatrix(const Pose& handle, std::string_view node, const char* call) {
    PoseState& pose = live(handle, call);
    return postureOf(pose, call).nodes[indexOf(pose.model->nodes, node, *pose.model, call, "node")];
}

}  // namespace

ModelState::ModelState(const ModelData& data, std::string modelPath) : path(std::move(modelPath)) {
    std::size_t triangles = 0;
    for (const ModelData::Part& part : data.parts) triangles += data.primitives[part.primitive].indices.size() / 3;
    if (triangles > ModelData::maxTriangles) {
        fail("{}: it draws {} triangles, over the limit of {}; simplify or split it", path, triangles,
             ModelData::maxTriangles);
    }
    triangleCount = static_cast<int>(triangles);
    rig = std::make_shared<Rig>(data);
    if (!rig->restPosture.usable) fail("{}: its nodes are too large or too far away; scale the model down", path);
    for (const ModelData::Clip& clip : data.clips) clips.push_back({clip.name, clip.duration});
    for (const ModelData::Node& node : data.nodes) nodes.push_back(node.name);
}

void ModelState::become(ModelState&& fresh) {
    fresh.earlierClips = std::move(earlierClips);
    fresh.earlierClips.push_back(std::move(clips));
    *this = std::move(fresh);
}

ModelState& live(const Model& model, const char* call) {
    if (!model.data()) fail("{}: the model is empty; get one from Assets::model", call);
    checkLive(*model.data(), call);
    return *model.data();
}

PoseState& live(const Pose& pose, const char* call) {
    if (!pose.data()) fail("{}: the pose is empty; get one from Model::pose", call);
    checkLive(*pose.data()->model, call);
    if (pose.data()->version != pose.data()->model->earlierClips.size()) [[unlikely]]
        catchUp(*pose.data());
    return *pose.data();
}

int nodeOf(const ModelState& model, const NameOrIndex& node, const char* call) {
    if (!node.isIndex) return indexOf(model.nodes, node.name, model, call, "node");
    if (node.index < node.first || node.index - node.first >= std::ssize(model.nodes))
        fail("{}: '{}' has no node {}; pass {} to {}, or a name", call, model.path, node.index, node.first,
             std::ssize(model.nodes) - 1 + node.first);
    return static_cast<int>(node.index - node.first);
}

const Posture& postureOf(PoseState& pose, const char* call) {
    const Posture& posture = pose.animator.posture();
    if (posture.usable) return posture;
    fail("{}: a clip of '{}' makes its nodes too large or too far away; export it again", call, pose.model->path);
}

}  // namespace model

using namespace model;

Model::operator bool() const { return data_ && data_->rig; }
Bounds Model::bounds() const { return toBounds(live(*this, "model:bounds").rig->restBounds); }
std::span<const AnimationClip> Model::clips() const { return live(*this, "model:clips").clips; }
std::span<const std::string> Model::nodes() const { return live(*this, "model:nodes").nodes; }
int Model::triangleCount() const { return live(*this, "model:triangleCount").triangleCount; }

Pose Model::pose() const {
    const Rig& rig = *live(*this, "model:pose").rig;
    return Pose(std::make_shared<PoseState>(PoseState{data_, Animator(rig)}));
}

void Model::release() {
    if (!data_) return;
    data_->drawable.reset();
    data_->rig.reset();
}

void Pose::play(std::string_view clip, const ClipOptions& options) {
    PoseState& pose = live(*this, "pose:play");
    finite(options.speed, "pose:play", "speed");
    seconds(options.fade, "pose:play", "fade");
    pose.animator.play(indexOf(pose.model->clips, clip, *pose.model, "pose:play", "clip"), options);
}

void Pose::stop(double fade) {
    live(*this, "pose:stop")
        .animator.play(Animator::atRest, {.fade = seconds(fade, "pose:stop", "fade"), .restart = fade == 0});
}

void Pose::update(double dt) { live(*this, "pose:update").animator.update(seconds(dt, "pose:update", "dt")); }

void Pose::seek(double time) {
    Animator& animator = live(*this, "pose:seek").animator;
    if (animator.clip() == Animator::atRest) fail("pose:seek: no clip is playing; call pose:play first");
    animator.seek(finite(time, "pose:seek", "time"));
}

void Pose::setSpeed(double speed) {
    live(*this, "pose:setSpeed").animator.setSpeed(finite(speed, "pose:setSpeed", "speed"));
}

std::optional<std::string_view> Pose::clip() const {
    const PoseState& pose = live(*this, "pose:clip");
    if (pose.animator.clip() == Animator::atRest) return std::nullopt;
    return pose.model->clips[pose.animator.clip()].name;
}

double Pose::time() const { return live(*this, "pose:time").animator.time(); }
double Pose::speed() const { return live(*this, "pose:speed").animator.speed(); }
bool Pose::finished() const { return live(*this, "pose:finished").animator.finished(); }
Model Pose::model() const { return Model(live(*this, "pose:model").model); }

Vec3 Pose::position(std::string_view node) const {
    const auto& m = nodeMatrix(*this, node, "pose:position").m;
    return {m[12], m[13], m[14]};
}

Rotation Pose::rotation(std::string_view node) const {
    // Scale and shear are taken out. A mirrored node counts as mirrored along its x axis.
    const glm::dmat3 axes(std::bit_cast<glm::mat4>(nodeMatrix(*this, node, "pose:rotation")));
    const glm::dvec3 z = glm::normalize(axes[2]), x = glm::normalize(glm::cross(axes[1], z));
    glm::dquat turn = glm::quat_cast(glm::dmat3(x, glm::cross(z, x), z));
    if (turn.w < 0) turn = -turn;
    const double sine = std::hypot(turn.x, turn.y, turn.z);
    if (!(sine > 0)) return {};
    return {2 * std::atan2(sine, turn.w), Vec3{turn.x, turn.y, turn.z} / sine};
}

Mat4 Pose::matrix(std::string_view node) const { return nodeMatrix(*this, node, "pose:matrix"); }

Bounds Pose::bounds() const {
    PoseState& pose = live(*this, "pose:bounds");
    const Rig& rig = *pose.model->rig;
    Box whole;
    for (const ModelData::Part& part : rig.parts) {
        const Box box = rig.boundsOf(part, postureOf(pose, "pose:bounds"));
        whole.add(box.min);
        whole.add(box.max);
    }
    return toBounds(whole);
}

}  // namespace corsac
