#include "audio/mixer.hpp"

#include "base/fail.hpp"

#include <utility>

namespace corsac::audio {

namespace {

constexpr std::size_t maxGroups = 256;
// Mixing goes on for 3 s after the last voice, while the limiter lets go, or until reverbs and echoes are silent.
constexpr int settlingBlocks = 3 * sampleRate / blockFrames;

double secondsLeft(Playback& playback) {
    const Format& format = playback.recording().format;
    return (format.seconds(format.frames) - playback.time()) / playback.options().pitch;
}

}  // namespace

Group& Mixer::group(const std::string& name, const char* call) {
    if (name.empty()) fail("{}: the group's name is empty; pass one such as \"sound\" or \"music\"", call);
    if (groups_.size() == maxGroups && !groups_.contains(name))
        fail("{}: \"{}\" would be one more than the limit of {} groups; reuse their names", call, name, maxGroups);
    return groups_[name];
}

void Mixer::start() {
    // Voices that are over keep their sources while they fall silent, and all can be replaced in every block.
    if (!loopback_) loopback_.emplace(maxVoices * (Playback::cutBlocks + 1));
}

bool Mixer::setBus(int bus, const EffectSettings& settings) {
    start();
    if (!destinations_.buses.contains(bus)) {
        auto unit = std::make_shared<EffectUnit>();
        if (unit->name() == 0) return false;
        destinations_.buses[bus] = std::move(unit);
    }
    destinations_.buses[bus]->set(settings);
    return true;
}

void Mixer::add(std::uint64_t id, std::unique_ptr<Playback> playback) {
    start();
    if (makeRoom()) voices_.emplace(id, std::move(playback));
    sweep();
}

bool Mixer::makeRoom() {
    if (voiceCount() < maxVoices) return true;
    Playback* victim = nullptr;
    for (auto& [id, playback] : voices_) {
        if (playback->hasEnded()) continue;
        if (playback->isFadingOut()) {
            victim = playback.get();
            break;
        }
        if (playback->options().loop || playback->recording().samples.empty()) continue;
        // A burst of short sounds must not cut off a line of speech, or a tune that was loaded as a sound.
        if (victim == nullptr || secondsLeft(*playback) < secondsLeft(*victim)) victim = playback.get();
    }
    if (victim != nullptr)
        victim->stop(0);
    else if (!std::exchange(warnedOfFull_, true))
        warn(fmt::format("all {} voices are loops or music, so new ones are not played; stop some", maxVoices));
    return victim != nullptr;
}

void Mixer::sweep() {
    std::erase_if(voices_, [](const auto& voice) { return voice.second->isFinished(); });
}

Playback* Mixer::find(std::uint64_t id) {
    const auto found = voices_.find(id);
    return found == voices_.end() || found->second->hasEnded() ? nullptr : found->second.get();
}

int Mixer::voiceCount() const {
    int count = 0;
    for (const auto& [id, playback] : voices_) count += playback->hasEnded() ? 0 : 1;
    return count;
}

int Mixer::emitterCount() const {
    int count = 0;
    for (const auto& [id, playback] : voices_) count += playback->emitter() && !playback->hasEnded() ? 1 : 0;
    return count;
}

void Mixer::mix(Block block) {
    if (isIdle() || !loopback_) {
        std::ranges::fill(block, 0.0F);
        return;
    }
    for (auto& [name, group] : groups_) {
        group.reverbSend = destinations_.reverbs.tune(group.reverbRoom, group.reverb);
        group.echoSend = destinations_.echoes.tune(group.echoRoom, group.effects.echo);
    }
    loopback_->set(surroundings.space);
    for (auto& [id, playback] : voices_) playback->beforeBlock(surroundings, destinations_);
    blocksUntilIdle_ = voices_.empty() ? blocksUntilIdle_ - 1 : std::max(settlingBlocks, destinations_.tailBlocks());
    loopback_->render(block);
    for (auto& [id, playback] : voices_) playback->afterBlock();
    destinations_.reverbs.afterBlock();
    destinations_.echoes.afterBlock();
    sweep();
}

void Mixer::fill(std::span<float> samples) {
    for (float& sample : samples) {
        if (spareUsed_ == spare_.size()) {
            mix(spare_);
            spareUsed_ = 0;
        }
        sample = spare_[spareUsed_++];
    }
}

}  // namespace corsac::audio
