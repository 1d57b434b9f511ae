#include "base/fail.hpp"
#include "model/pose_state.hpp"

#include <algorithm>

namespace corsac {
namespace model {

ModelState::ModelState(const ModelData& data, std::string modelPath) : path(std::move(modelPath)) {
    std::size_t triangles = 0;
    for (const ModelData::Part& part : data.parts) triangles += data.primitives[part.primitive].indices.size() / 3;
    if (triangles > ModelData::maxTriangles) {
        fail("{}: it draws {} triangles, over the limit of {}; simplify or split it", path, triangles,
             ModelData::maxTriangles);
    }
    triangleCount = static_cast<int>(triangles);
    rig = std::make_shared<Rig>(data);
    const Floats size = magnitude(rig->restBounds.min) + magnitude(rig->restBounds.max);
    if (!rig->restPosture.usable || !std::isfinite(size[0] + size[1] + size[2]))
        fail("{}: its nodes are too large or too far away; scale the model down", path);
    for (const ModelData::Clip& clip : data.clips) clips.push_back({clip.name, clip.duration});
    rays = std::make_shared<RayIndex>(rig);
}

void ModelState::become(ModelState&& fresh) {
    fresh.earlierClips = std::move(earlierClips);
    fresh.earlierClips.push_back(std::move(clips));
    fresh.events = std::move(events);
    *this = std::move(fresh);
}

}  // namespace model

using namespace model;

Model::operator bool() const { return data_ && data_->rig; }
Bounds Model::bounds() const { return boundsOf(live(*this, "model:bounds").rig->restBounds); }
std::span<const AnimationClip> Model::clips() const { return live(*this, "model:clips").clips; }
std::span<const std::string> Model::nodes() const { return live(*this, "model:nodes").rig->nodeNames.list(); }
bool Model::hasNode(std::string_view name) const { return live(*this, "model:hasNode").rig->nodeNames.find(name) >= 0; }
int Model::triangleCount() const { return live(*this, "model:triangleCount").triangleCount; }

ModelNode Model::node(NameOrIndex node) const {
    const ModelState& state = live(*this, "model:node");
    const Rig& rig = *state.rig;
    const int index = nodeOf(state, node, "model:node");
    ModelNode found{.name = rig.nodeNames[index], .index = index};
    if (rig.parentOf(index) != ModelData::none) found.parent = rig.nodeNames[rig.parentOf(index)];
    for (const int child : rig.childrenOf(index)) found.children.push_back(rig.nodeNames[child]);
    return found;
}

std::vector<std::string> Model::morphs(const std::optional<NameOrIndex>& node) const {
    const ModelState& state = live(*this, "model:morphs");
    return node ? state.rig->morphNamesOf(nodeOf(state, *node, "model:morphs")) : state.rig->morphs->names.list();
}

void Model::setEvents(std::string_view clip, std::vector<ClipEvent> events) {
    constexpr const char* call = "model:setEvents";
    ModelState& state = live(*this, call);
    const double duration = state.clips[clipOf(state, clip, call)].duration;
    // Files keep times as floats, so the end of a clip may fall just short of the number that its maker knows.
    for (const auto& [name, time] : events)
        if (!(time >= 0 && time <= duration + 1e-3))
            fail(R"({}: the event "{}" is at {}, and the clip "{}" lasts {:g} seconds; pass a time within it)", call,
                 name, time, clip, duration);
    std::ranges::stable_sort(events, {}, &ClipEvent::time);
    state.events.insert_or_assign(std::string(clip), std::move(events));
}

void Model::clearEvents(std::string_view clip) {
    ModelState& state = live(*this, "model:clearEvents");
    state.events.erase(state.clips[clipOf(state, clip, "model:clearEvents")].name);
}

Pose Model::pose() const {
    live(*this, "model:pose");
    return Pose(std::make_shared<PoseState>(data_));
}

void Model::release() {
    if (!data_) return;
    data_->drawable.reset();
    data_->rays.reset();
    data_->rig.reset();
}

}  // namespace corsac
