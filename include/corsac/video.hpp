#pragma once

#include <corsac/texture.hpp>

#include <memory>
#include <string>

namespace corsac {

class Assets;

struct VideoOptions {
    bool loop = false;
    bool sound = true;            ///< false leaves its sound out
    double volume = 1;            ///< 0 to 16
    std::string group = "video";  ///< the audio group of its sound
};

/// An Ogg Theora file, which stays compressed in memory and is decoded on a worker as it plays. It starts paused, at
/// its first picture. Copies refer to the same video, whose sound stops with the last of them.
class Video {
public:
    Video() = default;
    Video(Assets& assets, const std::string& path, const VideoOptions& options = {});

    /// False for a default-constructed video and once it is released.
    explicit operator bool() const;
    int width() const;
    int height() const;
    double frameRate() const;
    /// In seconds: that of its pictures or of its sound, whichever is longer.
    double duration() const;
    bool hasSound() const;

    /// Brings its texture up to date, and gives it. It is the same texture each time.
    Texture texture() const;

    /// After its end, it starts again.
    void play() const;
    void pause() const;
    /// A time past the end is taken as the end.
    void seek(double seconds) const;
    double time() const;
    /// False while paused and after the end.
    bool isPlaying() const;
    bool hasEnded() const;

    void setLoop(bool loop) const;
    bool isLooping() const;
    void setVolume(double volume) const;
    double volume() const;
    /// 0.01 to 16. The pitch of its sound changes too.
    void setSpeed(double speed) const;
    double speed() const;

    /// Stops it, and gives its memory and its texture back. Any later use, through any copy, is an error.
    void release();
    /// For the engine's own use: what it holds in memory.
    std::size_t bytes() const;

private:
    struct State;
    State& state(const char* call) const;

    std::shared_ptr<State> state_;
};

}  // namespace corsac
