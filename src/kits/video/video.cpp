#include <corsac/video.hpp>

#include "audio/checks.hpp"
#include "audio/engine.hpp"
#include "files/reload.hpp"
#include "files/tree.hpp"
#include "video/projector.hpp"

#include <corsac/assets.hpp>
#include <corsac/error.hpp>

#include <utility>

namespace corsac {

namespace {

// What is made of the file.
struct Reel {
    std::unique_ptr<video::Projector> projector;
    std::shared_ptr<const audio::Recording> sound;  // padded to the duration, so that the two loop together
    double duration = 0;
};

Reel loadReel(const std::string& path, bool withSound) {
    try {
        const std::string bytes = files::readNamed(path);
        const auto file = std::make_shared<const video::TheoraFile>(bytes);
        if (!file->damage().empty()) fail("{}", file->damage());
        Reel reel = {std::make_unique<video::Projector>(file, path), nullptr, file->duration()};
        if (withSound && file->hasSound()) {
            const auto track = std::make_shared<const audio::EncodedFile>(bytes, path);
            audio::Format format = track->format();
            format.frames = std::max<std::int64_t>(format.frames, std::llround(reel.duration * format.sampleRate));
            reel.duration = format.seconds(format.frames);
            reel.sound = std::make_shared<const audio::Recording>(
                audio::Recording{.path = path, .format = format, .file = track, .isPadded = true});
        }
        return reel;
    } catch (const Error& error) {
        fail("assets:video: cannot load \"{}\": {}", path, error.message());
    }
}

}  // namespace

// Its time moves by the frames' own, which is smooth. The sound keeps the device's time, and corrects that.
struct Video::State {
    VideoOptions options;
    Reel reel;
    Texture texture;
    Voice voice;
    double time = 0, speed = 1, clock = 0;
    bool playing = false;

    State() = default;
    ~State() { voice.stop(); }
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    void catchUp() {
        const double step = (audio::engine().elapsed() - clock) * speed;
        clock = audio::engine().elapsed();
        if (!playing || step == 0) return;
        time += step;
        if (reel.sound) followSound(step);
        constexpr double rounding = 1e-9;
        if (options.loop) {
            time = std::max(time - reel.duration * std::floor((time + rounding) / reel.duration), 0.0);
        } else if (time + rounding >= reel.duration) {
            time = reel.duration;
            playing = false;
        }
    }

    // Pictures that are early wait for the sound, and never go back.
    void followSound(double step) {
        const double heard = voice.time(), allowed = 0.04 * std::max(speed, 1.0);
        if (!voice.isPlaying() && !voice.isPaused()) return;
        const double early = options.loop ? std::remainder(time - heard, reel.duration) : time - heard;
        if (early > allowed) time -= std::min(early - allowed, step);
        if (early < -allowed) time -= early;
    }

    void restartSound() {
        std::exchange(voice, {}).stop();
        if (!playing || !reel.sound) return;
        const PlayOptions how = {
            .volume = options.volume, .pitch = speed, .loop = options.loop, .start = time, .group = options.group};
        voice = audio::engine().play(std::make_unique<audio::Playback>(reel.sound, how), "video:play");
    }

    void moveTo(double seconds) {
        time = std::min(seconds, reel.duration);
        if (time == reel.duration && options.loop) time = 0;
        playing = playing && time < reel.duration;
        restartSound();
    }

    void reload(const std::string& path) {
        if (!reel.projector) return;
        Reel fresh = loadReel(path, options.sound);
        const video::TheoraFile &file = fresh.projector->file(), &old = reel.projector->file();
        if (file.width() != old.width() || file.height() != old.height())
            fail("assets:video: the size of \"{}\" has changed; restart the game to see it", path);
        catchUp();
        reel = std::move(fresh);
        moveTo(time);
    }
};

Video::Video(Assets& assets, const std::string& path, const VideoOptions& options) : state_(std::make_shared<State>()) {
    const char* call = "assets:video";
    audio::checkVolume(call, options.volume);
    audio::engine().withMixer([&](audio::Mixer& mixer) { mixer.group(options.group, call); });
    state_->options = options;
    state_->reel = loadReel(path, options.sound);
    state_->texture = assets.texture(width(), height(), state_->reel.projector->show(0),
                                     {.wrap = Wrap::Clamp, .mipmaps = false, .premultiplied = true});
    files::reloadWhenSaved(path, state_, [path](State& state) { state.reload(path); });
}

Video::operator bool() const { return state_ && state_->reel.projector; }

Video::State& Video::state(const char* call) const {
    if (!*this) fail("video:{}: the video was released, or never made; load it again", call);
    state_->catchUp();
    return *state_;
}

int Video::width() const { return state("width").reel.projector->file().width(); }
int Video::height() const { return state("height").reel.projector->file().height(); }
double Video::frameRate() const { return state("frameRate").reel.projector->file().frameRate(); }
double Video::duration() const { return state("duration").reel.duration; }
bool Video::hasSound() const { return state("hasSound").reel.sound != nullptr; }

Texture Video::texture() const {
    State& video = state("texture");
    if (const std::span<const std::uint8_t> rgba = video.reel.projector->show(video.time); !rgba.empty())
        video.texture.update(rgba);
    return video.texture;
}

void Video::play() const {
    State& video = state("play");
    if (!std::exchange(video.playing, true)) video.moveTo(hasEnded() ? 0 : video.time);
}

void Video::pause() const {
    State& video = state("pause");
    video.playing = false;
    video.restartSound();
}

void Video::seek(double seconds) const {
    audio::checkSeconds("video:seek", "seconds", seconds);
    state("seek").moveTo(seconds);
}

double Video::time() const { return state("time").time; }
bool Video::isPlaying() const { return state("isPlaying").playing; }
bool Video::hasEnded() const { return state("hasEnded").time >= duration(); }

void Video::setLoop(bool loop) const {
    State& video = state("setLoop");
    video.options.loop = loop;
    video.voice.setLoop(loop);
}

bool Video::isLooping() const { return state("isLooping").options.loop; }

void Video::setVolume(double volume) const {
    audio::checkVolume("video:setVolume", volume);
    State& video = state("setVolume");
    video.options.volume = volume;
    video.voice.setVolume(volume);
}

double Video::volume() const { return state("volume").options.volume; }

void Video::setSpeed(double speed) const {
    audio::checkRange("video:setSpeed", "speed", speed, 0.01, 16);
    State& video = state("setSpeed");
    video.speed = speed;
    video.voice.setPitch(speed);
}

double Video::speed() const { return state("speed").speed; }

void Video::release() {
    if (!*this) return;
    state_->voice.stop();
    state_->texture.release();
    state_->reel = {};
}

std::size_t Video::bytes() const {
    if (!*this) return 0;
    constexpr std::size_t perPixel = 28;  // the texture, the decoder's planes, and the pictures that wait
    const Reel& reel = state_->reel;
    const video::TheoraFile& file = reel.projector->file();
    return file.bytes() + perPixel * file.width() * file.height();
}

}  // namespace corsac
