#include "model/layer.hpp"

namespace corsac::model {

double Layer::Track::moveTo(const Rig& rig, double to) {
    const double length = duration(rig);
    if (!loop || length <= 0 || (to >= 0 && to <= length)) return time = std::clamp(to, 0.0, length), 0;
    if (!std::isfinite(to)) return time = 0, 0;
    time = std::fmod(to, length);
    if (time < 0) time += length;
    return std::round((to - time) / length);
}

double Layer::Track::strength(const Rig& rig) const {
    if (loop || !fadeOut) return 1;
    const double left = speed < 0 ? time : duration(rig) - time, stretch = *fadeOut * std::fabs(speed);
    return left <= 0 ? 0 : left >= stretch ? 1 : left / stretch;
}

bool Layer::finished(const Rig& rig) const {
    const Track& track = current();
    return track.clip >= 0 && !track.loop && (track.speed < 0 ? track.time <= 0 : track.time >= track.duration(rig));
}

bool Layer::goesOn(const Rig& rig, int clip, const ClipOptions& options) const {
    return clip == current().clip && !options.restart && !finished(rig);
}

bool Layer::needsRoom(const Rig& rig, int clip, const ClipOptions& options) const {
    return count_ == tracks_.size() && options.fade > 0 && !goesOn(rig, clip, options);
}

void Layer::dropTracks(std::size_t count) {
    if (count == 0) return;
    std::move(tracks_.begin() + count, tracks_.begin() + count_, tracks_.begin());
    count_ -= count;
}

void Layer::makeRoom(const Rig& rig, const RootNode* root, Locals under) {
    blendTracks(rig, root, 2, under);
    frozen_ = std::move(under);
    dropTracks(1);
    tracks_[0] = {.clip = frozen};
}

bool Layer::play(const Rig& rig, int clip, const ClipOptions& options) {
    Track& last = current();
    if (goesOn(rig, clip, options)) {
        const double strength = last.strength(rig);
        last.loop = options.loop, last.speed = options.speed, last.fadeOut = options.fadeOut;
        return last.strength(rig) != strength;
    }
    Track track{
        .clip = clip, .loop = options.loop, .speed = options.speed, .fade = options.fade, .fadeOut = options.fadeOut};
    if (options.sync && last.duration(rig) > 0 && !finished(rig)) {
        track.time = last.time / last.duration(rig) * track.duration(rig);
        track.isFresh = last.isFresh;
    } else if (options.speed < 0) {
        track.time = track.duration(rig);
    }
    if (options.fade == 0) count_ = 0;
    tracks_[count_++] = track;
    return true;
}

void Layer::seek(const Rig& rig, double time) {
    const double before = current().time;
    current().moveTo(rig, time);
    current().isFresh |= current().time != before;
}

bool Layer::setSpeed(const Rig& rig, double speed) {
    const double strength = current().strength(rig);
    current().speed = speed;
    return current().strength(rig) != strength;
}

bool Layer::setOptions(const Rig& rig, const LayerOptions& options) {
    options_.weight = options.weight;
    if (options_ == options) return false;
    options_ = options;
    findShares(rig);
    return true;
}

void Layer::findShares(const Rig& rig) {
    shares_.clear();
    if (options_.mask.empty() && options_.shares.empty()) return;
    constexpr float inherited = -1;
    shares_.assign(rig.nodeCount(), inherited);
    const auto give = [&](const std::string& node, double share) {
        if (const int index = rig.nodeNames.find(node); index >= 0) shares_[index] = float(share);
    };
    for (const std::string& node : options_.mask) give(node, 1);
    for (const auto& [node, share] : options_.shares) give(node, share);
    // Shares that only leave nodes out would otherwise leave nothing in.
    const bool excludes =
        options_.mask.empty() && std::ranges::all_of(options_.shares, [](const auto& it) { return it.second == 0; });
    for (int node = 0; node < rig.nodeCount(); ++node) {
        const int parent = rig.parentOf(node);
        if (shares_[node] == inherited) shares_[node] = parent == ModelData::none ? float(excludes) : shares_[parent];
    }
}

void Layer::moveOver(const Rig& rig, int clip) {
    dropTracks(count_ - 1);
    Track& track = current();
    track.clip = clip, track.fade = 0;
    track.moveTo(rig, track.time);
    frozen_ = {};
    findShares(rig);
}

Step Layer::advance(const Rig& rig, double dt, const RootNode* root, RootMotion& motion, bool& changed) {
    const double before = weight.value;
    changed |= weight.advance(dt);
    if (root && (options_.additive || (!shares_.empty() && shares_[root->node()] == 0))) root = nullptr;
    Step step;
    RootMotion blended;
    std::size_t lowest = 0;
    for (std::size_t i = 0; i < count_; ++i) {
        Track& track = tracks_[i];
        step = {.from = track.time, .seconds = dt * track.speed, .isFirst = track.isFresh};
        step.laps = track.moveTo(rig, track.time + step.seconds);
        step.to = track.time;
        track.isFresh &= step.seconds == 0;
        changed |= weight.value > 0 && (step.to != step.from || count_ > 1);
        const double fadedBefore = track.fadedIn();
        track.age += dt;
        if (track.age >= track.fade) lowest = i;
        if (!root) continue;
        const auto own = track.clip >= 0 ? root->motionOf(rig.clips[track.clip], step) : std::nullopt;
        blended = mix(blended, mix(motion, own.value_or(motion), track.strength(rig)),
                      i == 0 ? 1 : (fadedBefore + track.fadedIn()) / 2);
    }
    dropTracks(lowest);
    if (root)
        motion = mix(motion, blended, (before + weight.value) / 2 * (shares_.empty() ? 1 : shares_[root->node()]));
    return step;
}

void Layer::applyTrack(const Rig& rig, const RootNode* root, const Track& track, Mix mix, Locals& locals) const {
    if (track.clip == frozen) locals = frozen_;
    mix.weight *= float(track.strength(rig));
    if (track.clip < 0 || mix.weight == 0) return;
    mix.additive = options_.additive;
    mix.reference = options_.reference == AdditiveReference::Rest ? &rig.rest : nullptr;
    const Clip& clip = rig.clips[track.clip];
    const auto time = static_cast<float>(track.time);
    if (!root || mix.additive || (!mix.shares.empty() && mix.shares[root->node()] == 0))
        return clip.apply(time, mix, locals);
    const int node = root->node();
    const Floats move = locals.at(node, Locals::Move), turn = locals.at(node, Locals::Turn);
    clip.apply(time, mix, locals);
    root->hold(clip, time, mix.weight * (mix.shares.empty() ? 1 : mix.shares[node]), move, turn, locals);
}

void Layer::blendTracks(const Rig& rig, const RootNode* root, std::size_t count, Locals& locals) const {
    static thread_local Locals under, next;
    under = locals;
    applyTrack(rig, root, tracks_[0], {}, locals);
    for (std::size_t i = 1; i < count; ++i) {
        applyTrack(rig, root, tracks_[i], {}, next = under);
        blend(locals, next, float(tracks_[i].fadedIn()), {}, rig.firstWeights);
    }
}

void Layer::apply(const Rig& rig, const RootNode* root, Locals& locals) const {
    if (isIdle()) return;
    const auto share = static_cast<float>(weight.value);
    if (count_ == 1) return applyTrack(rig, root, tracks_[0], {share, shares_}, locals);
    if (share == 1 && shares_.empty()) return blendTracks(rig, root, count_, locals);
    static thread_local Locals blended;
    blendTracks(rig, root, count_, blended = locals);
    blend(locals, blended, share, shares_, rig.firstWeights);
}

}  // namespace corsac::model
