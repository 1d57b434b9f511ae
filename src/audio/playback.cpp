#include "audio/playback.hpp"

#include "base/fail.hpp"

#include <corsac/vector.hpp>

namespace corsac::audio {

namespace {

constexpr double blocksPerSecond = static_cast<double>(sampleRate) / blockFrames;
constexpr std::int64_t resamplerReach = 64;  // frames that it reads beyond those that it plays

constexpr double maxStep = 255;  // the most frames that it reads for one of the mix

// The Doppler effect multiplies the pitch by no more than this.
double highestShift(const Emitter& emitter, const Space& space) {
    const double perSpeed = space.dopplerScale / 343.3;
    const double listener = math::length(space.velocity) * perSpeed;
    const double source = math::length(emitter.velocity) * perSpeed + (emitter.relative ? listener : 0);
    return (1 + listener) / std::max(1 - source, 1e-30);
}

double distanceGain(const PlayOptions& options, double distance) {
    if (distance >= options.maxDistance) return 0;
    const double beyond = std::max(distance - options.minDistance, 0.0);
    const double used = beyond / (options.maxDistance - options.minDistance);
    return options.minDistance / (options.minDistance + options.rolloff * beyond) * (1 - used * used);
}

std::unique_ptr<Playhead> playheadOf(const std::shared_ptr<const Recording>& recording, const PlayOptions& options) {
    const Format& format = recording->format;
    const std::int64_t start = format.frameAt(options.loopStart);
    const std::int64_t end = options.loopEnd ? format.frameAt(*options.loopEnd) : format.frames;
    // A reloaded recording may end before the loop starts.
    return start < end ? std::make_unique<Playhead>(recording, start, end)
                       : std::make_unique<Playhead>(recording, 0, format.frames);
}

}  // namespace

Playback::Playback(const std::shared_ptr<const Recording>& recording, const PlayOptions& options)
    : options_(options), playhead_(playheadOf(recording, options)), targetVolume_(options.volume) {
    seek(options.start);
}

void Playback::fadeTo(double volume, double seconds) {
    targetVolume_ = volume;
    if (seconds == 0)
        options_.volume = volume;
    else
        volumeStep_ = std::abs(volume - options_.volume) / (seconds * blocksPerSecond);
}

void Playback::stop(double seconds) {
    if (seconds * blocksPerSecond <= cutBlocks || isPaused())
        ended_ = true;
    else
        lifeStep_ = std::max(lifeStep_, life_ / (seconds * blocksPerSecond));
}

void Playback::replace(const std::shared_ptr<const Recording>& recording) {
    const double seconds = time();
    playhead_ = playheadOf(recording, options_);
    source_.reset();
    presence_ = 0;
    seek(seconds);
}

void Playback::beforeBlock(const Surroundings& surroundings, Destinations& destinations) {
    const bool held = ended_ || isPaused();
    if (presence_ == 0 && held) {
        if (source_) source_->setPlaying(false);
        return;
    }
    try {
        if (presence_ == 0 && seekTo_)
            startAt(*seekTo_);
        else
            presence_ = held || seekTo_ ? presence_ - 1 : std::min(presence_ + 1, cutBlocks);
        feed(surroundings.space);
        advanceFades();
        steer(surroundings, destinations);
        source_->setPlaying(true);
    } catch (const std::exception& error) {
        warn(fmt::format("\"{}\" stops playing: {}", recording().path, error.what()));
        source_.reset();
        presence_ = 0;
        ended_ = true;
    }
}

void Playback::steer(const Surroundings& surroundings, Destinations& destinations) {
    if (emitter_) {
        const double scale = surroundings.space.volume * sharedGain(surroundings);
        source_->set(*emitter_, options_.volume, scale, options_.pitch);
        for (int i = 0; i < maxSends; ++i) source_->setSend(i, destinations.along(emitter_->routes[i]));
        return;
    }
    source_->set(controls(surroundings));
    source_->setSend(0, destinations.reverbs.tune(reverbRoom_, options_.reverb));
    source_->setSend(1, group_->reverbSend);
    source_->setSend(2, destinations.echoes.tune(echoRoom_, options_.effects.echo));
    source_->setSend(3, group_->echoSend);
}

void Playback::afterBlock() {
    if (!source_) return;
    for (int played = source_->dequeue(); played > 0; --played) queued_.pop_front();
    if (queued_.empty()) {
        presence_ = 0;
        if (!seekTo_) ended_ = true;
        return;
    }
    const int offset = source_->offset();
    heardFrame_ = playhead_->frameIn(queued_.front(), offset);
    framesAhead_ = -offset;
    for (const Playhead::Run& run : queued_) framesAhead_ += run.frames;
}

void Playback::startAt(std::int64_t frame) {
    source_.emplace(recording().format);
    playhead_->seek(frame);
    queued_.clear();
    framesAhead_ = 0;
    heardFrame_ = frame;
    seekTo_.reset();
    // A clip's own attack is kept whole. Anywhere else the first block, which OpenAL does not fade in, is silent.
    presence_ = frame == 0 ? cutBlocks : 0;
}

void Playback::advanceFades() {
    options_.volume = math::moveTowards(options_.volume, targetVolume_, volumeStep_);
    life_ = std::max(life_ - lifeStep_, 0.0);
    if (life_ < 1e-9) ended_ = true;
}

// Little is queued ahead, so that turning a loop off takes effect at the very next seam.
void Playback::feed(const Space& space) {
    const Format& format = recording().format;
    const double rate = format.sampleRate * options_.pitch;
    const double fastest = std::min(emitter_ ? rate * highestShift(*emitter_, space) : rate, maxStep * sampleRate);
    const auto perBlock = static_cast<std::int64_t>(std::ceil(fastest / blocksPerSecond));
    if (framesAhead_ >= perBlock + resamplerReach) return;
    scratch_.resize((3 * perBlock + resamplerReach) * format.channels);
    const Playhead::Run run = recording().pipe ? readPipe(perBlock + resamplerReach - framesAhead_)
                                               : playhead_->read(scratch_, options_.loop);
    if (run.frames == 0) return;
    const std::span<float> samples = std::span(scratch_).first(run.frames * format.channels);
    ownEffects_.apply(options_.effects, samples, format.channels, rate);
    ownFilters_.apply(options_.filter, samples, format.channels, rate);
    groupEffects_.apply(group_->effects, samples, format.channels, rate);
    groupFilters_.apply(group_->filter, samples, format.channels, rate);
    source_->enqueue(samples);
    queued_.push_back(run);
}

// If it is padded, silence makes up the frames that the next block needs, and no more. It also leads the first run, so
// that a game that pushes a frame's worth in each frame stays ahead of the resampler.
Playhead::Run Playback::readPipe(std::int64_t least) {
    const int channels = recording().format.channels;
    std::ranges::fill(scratch_, 0.0F);
    const bool padded = recording().isPadded;
    const std::int64_t first = playhead_->frame(), lead = padded && first == 0 ? resamplerReach + 1 : 0;
    // A voice that is fading out leaves the samples to the next one.
    const std::size_t taken = ended_ ? 0 : recording().pipe->take(std::span(scratch_).subspan(lead * channels));
    const std::int64_t frames = std::max(lead + std::int64_t(taken) / channels, padded ? least : 0);
    playhead_->seek(first + frames);
    return {first, frames};
}

double Playback::sharedGain(const Surroundings& surroundings) const {
    return group_->volume * surroundings.volume * life_ * presence_ / cutBlocks;
}

Source::Controls Playback::controls(const Surroundings& surroundings) const {
    const double gain = options_.volume * sharedGain(surroundings);
    const int channels = recording().format.channels;
    if (options_.position) {
        // Within minDistance the pan eases to the centre, so that a sound passing through the listener does not jump.
        const Vec3 offset = *options_.position - surroundings.listenerPosition;
        const double distance = math::length(offset);
        const double pan = math::dot(offset, surroundings.listenerRight) / std::max(distance, options_.minDistance);
        return {gain * distanceGain(options_, distance) / channels, options_.pitch, pan, pan};
    }
    const double pan = options_.pan;
    if (channels == 1) return {gain, options_.pitch, pan, pan};
    // The far channel moves across to join the near one, so that nothing in it is lost.
    return {gain / std::sqrt(1 + std::abs(pan)), options_.pitch, std::max(2 * pan, 0.0) - 1,
            std::min(2 * pan, 0.0) + 1};
}

}  // namespace corsac::audio
