// What a pose and its layers play.

#include "model/arguments.hpp"
#include "model/events.hpp"
#include "model/pose_state.hpp"

#include <algorithm>

namespace corsac {
namespace model {
namespace {

constexpr std::size_t maxLayers = 64;

template <class Item>
void prefetchToWrite(const std::vector<Item>& items) {
    const auto bytes = std::as_bytes(std::span(items));
    for (std::size_t at = 0; at < std::min<std::size_t>(bytes.size(), 2048); at += 64)
        draw::prefetchToWrite<0>(&bytes[at]);
}

// One call on one layer.
struct LayerCall {
    LayerCall(const std::shared_ptr<PoseState>& handle, std::size_t place, const char* name)
        : pose(live(handle, name)), layer(pose.layers[place]), index(place), call(name) {}

    void start(int clip, const ClipOptions& options) const {
        seconds(options.fade, call, "fade");
        if (layer.needsRoom(pose.rig(), clip, options)) {
            Locals under;
            pose.playLayers(index, under);
            layer.makeRoom(pose.rig(), pose.rootNode(), std::move(under));
        }
        if (layer.play(pose.rig(), clip, options)) pose.touch();
    }
    void play(std::string_view clip, const ClipOptions& options) const {
        finite(options.speed, call, "speed");
        if (options.fadeOut) seconds(*options.fadeOut, call, "fadeOut");
        if (options.fadeOut && options.loop)
            fail("{}: a clip that loops has no end for fadeOut; pass loop = false", call);
        start(clipOf(*pose.model, clip, call), options);
    }
    void stop(double fade) const { start(Layer::noClip, {.fade = fade, .restart = fade == 0}); }
    void seek(double time) const {
        if (layer.clip() == Layer::noClip)
            fail("{}: no clip is playing; call {}:play first", call, index == 0 ? "pose" : "layer");
        layer.seek(pose.rig(), finite(time, call, "time"));
        pose.touch();
    }
    void setSpeed(double speed) const {
        if (layer.setSpeed(pose.rig(), finite(speed, call, "speed"))) pose.touch();
    }
    void setWeight(double weight, double fade) const {
        const double before = layer.weight.value;
        layer.weight.to(share(weight, call, "weight"), seconds(fade, call, "fade"));
        if (layer.weight.value != before) pose.touch();
    }
    std::optional<std::string_view> clip() const {
        if (layer.clip() == Layer::noClip) return std::nullopt;
        return pose.model->clips[layer.clip()].name;
    }
    bool finished() const { return layer.finished(pose.rig()); }

    PoseState& pose;
    Layer& layer;
    std::size_t index;
    const char* call;
};

std::size_t findLayer(PoseState& pose, std::string_view name) {
    if (name.empty()) fail(R"(pose:layer: the name is empty; pass one such as "arms")");
    const std::size_t index = std::ranges::find(pose.layers, name, &Layer::name) - pose.layers.begin();
    if (index > maxLayers) fail("pose:layer: a pose has at most {} layers; use the same names again", maxLayers);
    if (index == pose.layers.size()) pose.layers.emplace_back().name = name;
    return index;
}

// The events of an update, from all layers.
class EventList {
public:
    void add(const PoseState& pose, const Layer& layer, const Step& step) {
        const AnimationClip& clip = pose.model->clips[layer.clip()];
        const auto found = pose.model->events.find(clip.name);
        if (found == pose.model->events.end()) return;
        findEvents(found->second, clip.duration, step, passed_);
        for (const auto& [event, share] : passed_)
            events_.emplace_back(share, AnimationEvent{event->name, clip.name,
                                                       layer.name.empty() ? std::nullopt : std::optional(layer.name),
                                                       event->time});
        passed_.clear();
    }
    void moveTo(std::vector<AnimationEvent>& list) {
        if (events_.size() > 1) std::ranges::stable_sort(events_, {}, [](const auto& entry) { return entry.first; });
        list.clear();
        for (auto& [share, event] : events_) list.push_back(std::move(event));
    }

private:
    std::vector<PassedEvent> passed_;
    std::vector<std::pair<double, AnimationEvent>> events_;
};

}  // namespace
}  // namespace model

using model::LayerCall;

void Pose::play(std::string_view clip, const ClipOptions& options) {
    LayerCall(data_, 0, "pose:play").play(clip, options);
}
void Pose::stop(double fade) { LayerCall(data_, 0, "pose:stop").stop(fade); }
void Pose::seek(double time) { LayerCall(data_, 0, "pose:seek").seek(time); }
void Pose::setSpeed(double speed) { LayerCall(data_, 0, "pose:setSpeed").setSpeed(speed); }
std::optional<std::string_view> Pose::clip() const { return LayerCall(data_, 0, "pose:clip").clip(); }
double Pose::time() const { return LayerCall(data_, 0, "pose:time").layer.time(); }
double Pose::speed() const { return LayerCall(data_, 0, "pose:speed").layer.speed(); }
bool Pose::finished() const { return LayerCall(data_, 0, "pose:finished").finished(); }

void PoseLayer::play(std::string_view clip, const ClipOptions& options) {
    LayerCall(pose_, index_, "layer:play").play(clip, options);
}
void PoseLayer::stop(double fade) { LayerCall(pose_, index_, "layer:stop").stop(fade); }
void PoseLayer::seek(double time) { LayerCall(pose_, index_, "layer:seek").seek(time); }
void PoseLayer::setSpeed(double speed) { LayerCall(pose_, index_, "layer:setSpeed").setSpeed(speed); }
void PoseLayer::setWeight(double weight, double fade) {
    LayerCall(pose_, index_, "layer:setWeight").setWeight(weight, fade);
}
std::optional<std::string_view> PoseLayer::clip() const { return LayerCall(pose_, index_, "layer:clip").clip(); }
double PoseLayer::time() const { return LayerCall(pose_, index_, "layer:time").layer.time(); }
double PoseLayer::speed() const { return LayerCall(pose_, index_, "layer:speed").layer.speed(); }
bool PoseLayer::finished() const { return LayerCall(pose_, index_, "layer:finished").finished(); }
double PoseLayer::weight() const { return LayerCall(pose_, index_, "layer:weight").layer.weight.value; }

PoseLayer Pose::layer(std::string_view name) {
    return {data_, model::findLayer(model::live(*this, "pose:layer"), name)};
}

PoseLayer Pose::layer(std::string_view name, const LayerOptions& options) {
    constexpr const char* call = "pose:layer";
    model::PoseState& pose = model::live(*this, call);
    for (const std::string& node : options.mask) model::nodeOf(*pose.model, node, call);
    for (const auto& [node, share] : options.shares) {
        model::nodeOf(*pose.model, node, call);
        model::share(share, call, "a share");
    }
    if (options.weight) model::share(*options.weight, call, "weight");
    const LayerCall found(data_, model::findLayer(pose, name), call);
    if (found.layer.setOptions(pose.rig(), options)) pose.touch();
    if (options.weight) found.setWeight(*options.weight, 0);
    return {data_, found.index};
}

void Pose::update(double dt) {
    model::PoseState& pose = model::live(*this, "pose:update");
    model::seconds(dt, "pose:update", "dt");
    // The game is about to write to these, and the worker that last solved the pose has read them.
    model::prefetchToWrite(pose.layers), model::prefetchToWrite(pose.controls);
    bool changed = false;
    model::EventList events;
    pose.motion = {};
    for (model::Layer& layer : pose.layers) {
        const bool showed = layer.weight.value > 0;
        const model::Step step = layer.advance(pose.rig(), dt, pose.rootNode(), pose.motion, changed);
        if (!pose.model->events.empty() && layer.clip() >= 0 && (showed || layer.weight.value > 0))
            events.add(pose, layer, step);
    }
    for (model::NodeControl& control : pose.controls) {
        if (control.reach) changed |= control.reach->weight.advance(dt);
        if (control.aim) changed |= control.aim->weight.advance(dt);
        if (control.pin) changed |= control.pin->weight.advance(dt);
    }
    if (changed) pose.touch();
    events.moveTo(pose.events);
}

std::span<const AnimationEvent> Pose::events() const { return model::live(*this, "pose:events").events; }

bool Pose::fired(std::string_view event) const {
    const model::PoseState& pose = model::live(*this, "pose:fired");
    return std::ranges::find(pose.events, event, &AnimationEvent::name) != pose.events.end();
}

void Pose::setRootMotion(NameOrIndex node, const RootMotionOptions& options) {
    model::PoseState& pose = model::live(*this, "pose:setRootMotion");
    const int index = model::nodeOf(*pose.model, node, "pose:setRootMotion");
    pose.rootRequest.emplace(pose.rig().nodeNames[index], options);
    pose.root.emplace(pose.rig(), index, options);
    pose.touch();
}

void Pose::clearRootMotion() {
    model::PoseState& pose = model::live(*this, "pose:clearRootMotion");
    pose.rootRequest.reset();
    pose.root.reset();
    pose.touch();
}

RootMotion Pose::rootMotion() const {
    const model::PoseState& pose = model::live(*this, "pose:rootMotion");
    if (!pose.placement) return pose.motion;
    return {model::vectorOf(pose.placement->axes * model::precise(pose.motion.offset)), pose.motion.angle};
}

}  // namespace corsac
