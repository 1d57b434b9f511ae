#include "model/animator.hpp"

#include "model/sampling.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::model {

Animator::Animator(const Rig& rig)
    : rig_(&rig), blended_(rig.rest), sampled_(rig.rest), frozen_(rig.rest), posture_(rig.restPosture) {
    tracks_.reserve(maxTracks);
    tracks_.emplace_back();
}

void Animator::play(int clip, const ClipOptions& options) {
    if (Track& current = tracks_.back(); clip == current.clip && !options.restart && !finished()) {
        current.loop = options.loop;
        current.speed = options.speed;
        return;
    }
    if (options.fade == 0) tracks_.clear();
    if (tracks_.size() == maxTracks) {
        // Room is made by stopping the two oldest where they are.
        blendTracks(2);
        frozen_ = blended_;
        tracks_.erase(tracks_.begin());
        tracks_.front() = {.clip = frozen};
    }
    Track track{.clip = clip, .loop = options.loop, .speed = options.speed, .fade = options.fade};
    if (options.speed < 0) track.time = durationOf(track);
    tracks_.push_back(track);
    stale_ = true;
}

void Animator::moveOver(const Rig& rig, int clip) {
    const Track last = tracks_.back();
    *this = Animator(rig);
    tracks_.back() = {.clip = clip, .loop = last.loop, .speed = last.speed};
    seek(last.time);
}

void Animator::moveTo(Track& track, double time) const {
    const double duration = durationOf(track);
    if (track.loop && duration > 0 && (time < 0 || time > duration)) {
        time = std::isfinite(time) ? std::fmod(time, duration) : 0;
        if (time < 0) time += duration;
    }
    track.time = std::clamp(time, 0.0, duration);
}

void Animator::update(double dt) {
    auto lowest = tracks_.begin();
    for (auto track = tracks_.begin(); track != tracks_.end(); ++track) {
        const double before = track->time;
        moveTo(*track, track->time + dt * track->speed);
        stale_ |= track->time != before || tracks_.size() > 1;
        track->age += dt;
        if (track->age >= track->fade) lowest = track;
    }
    tracks_.erase(tracks_.begin(), lowest);
}

void Animator::seek(double time) {
    moveTo(tracks_.back(), time);
    stale_ = true;
}

bool Animator::finished() const {
    const Track& track = tracks_.back();
    return track.clip >= 0 && !track.loop && (track.speed < 0 ? track.time <= 0 : track.time >= durationOf(track));
}

void Animator::sampleTrack(const Track& track, std::vector<Transform>& into) const {
    into = track.clip == frozen ? frozen_ : rig_->rest;
    if (track.clip >= 0) sample(rig_->clips[track.clip], static_cast<float>(track.time), into);
}

void Animator::blendTracks(std::size_t count) {
    sampleTrack(tracks_[0], blended_);
    for (std::size_t i = 1; i < count; ++i) {
        sampleTrack(tracks_[i], sampled_);
        blend(blended_, sampled_, static_cast<float>(tracks_[i].age / tracks_[i].fade));
    }
}

const Posture& Animator::posture() {
    if (stale_) {
        blendTracks(tracks_.size());
        rig_->solve(blended_, posture_);
        stale_ = false;
    }
    return posture_;
}

}  // namespace corsac::model
