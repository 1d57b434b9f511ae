#pragma once

#include <corsac/math.hpp>
#include <corsac/texture.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace corsac {

class Assets;
class Draw;
class SpriteAnimation;
namespace motion {
struct Sheet;
}

enum class SpriteDirection : std::uint8_t { Forward, Reverse, Pingpong, PingpongReverse };

/// A named run of a sheet's frames, which count from 1.
struct SpriteTag {
    int from = 1;
    std::optional<int> to;    ///< `from` unless given
    std::vector<int> frames;  ///< any frames in any order, in place of `from` and `to`
    SpriteDirection direction = SpriteDirection::Forward;
    int repeats = 0;                 ///< passes before it stops, or 0 for no end. Each way of a ping-pong is one
    std::optional<double> duration;  ///< seconds for each frame, in place of the frames' own
    std::string data;                ///< Aseprite's user data
};

/// A named rectangle of a frame. It is in pixels from the sheet's origin, and y runs down.
struct SpriteSlice {
    Rect bounds;
    std::optional<Vec2> pivot;
    std::optional<Rect> center;  ///< the middle part of a nine-slice
    std::string data;            ///< Aseprite's user data
};

struct SpriteSheetOptions {
    Filter filter = Filter::Nearest;
    std::optional<Vec2> origin;  ///< in pixels from the top left of an untrimmed frame; its centre unless given
};

struct SpriteGridOptions {
    double duration = 0.1;          ///< seconds for each frame
    std::vector<double> durations;  ///< one for each frame, in place of `duration`
    std::optional<Vec2> origin;     ///< in pixels from a frame's top left; each image's own unless given
    std::map<std::string, SpriteTag> tags;
};

/// Frames with their durations, tags and slices. Copies refer to the same sheet. Frames count from 1, as in Aseprite.
class SpriteSheet {
public:
    SpriteSheet() = default;
    /// Loads the JSON file that Aseprite exports, in either layout, and the image that it names.
    SpriteSheet(Assets& assets, const std::string& path, const SpriteSheetOptions& options = {});
    /// Makes a sheet of any images, such as those of Image::grid.
    explicit SpriteSheet(std::span<const Image> frames, const SpriteGridOptions& options = {});

    int frameCount() const;
    /// Of a frame before it was trimmed.
    Size size(int frame = 1) const;
    double duration(int frame) const;
    /// Its origin makes up for any trimming. A frame with no pixels has none.
    std::optional<Image> image(int frame) const;
    /// As Draw::sprite.
    void draw(Draw& draw, int frame, double x, double y, double angle = 0, double scaleX = 1,
              std::optional<double> scaleY = std::nullopt) const;

    /// Their names, sorted.
    std::vector<std::string> tags() const;
    std::optional<SpriteTag> tag(std::string_view name) const;
    /// Their names, sorted.
    std::vector<std::string> slices() const;
    /// Nothing if the slice is absent from that frame.
    std::optional<SpriteSlice> slice(std::string_view name, int frame = 1) const;
    /// The pixels under a slice, with their origin at its pivot or else its centre.
    std::optional<Image> sliceImage(std::string_view name, int frame = 1) const;

    /// Makes an animation that plays that tag, or with none all the frames.
    SpriteAnimation animation(std::string_view tag = {}) const;

private:
    const motion::Sheet& data(const char* call) const;

    std::shared_ptr<motion::Sheet> data_;
};

struct SpritePlayOptions {
    bool restart = false;        ///< starts again even if it is the current tag
    std::optional<int> repeats;  ///< in place of the tag's
};

/// A place in one tag of a sheet. Each character has its own, and a copy carries on by itself.
class SpriteAnimation {
public:
    SpriteAnimation() = default;

    /// Starts a tag, or with an empty name all the frames. If that is the current one it carries on, so this can be
    /// called in every frame.
    void play(std::string_view tag, const SpritePlayOptions& options = {});
    void update(double dt);
    /// Multiplies `dt`. At 0 it is paused.
    void setSpeed(double speed);
    double speed() const { return speed_; }
    /// Goes to that many seconds from the tag's start.
    void seek(double seconds);

    const std::string& tag() const { return name_; }
    /// Of the sheet.
    int frame() const;
    /// The same, counted from the tag's first frame.
    int tagFrame() const;
    /// Whether the last update reached that frame of the tag, even if it went past it.
    bool entered(int tagFrame) const;
    /// Whether the last frame of the last repeat has had its time. That frame stays.
    bool isFinished() const;
    /// The bounds of a slice in the current frame.
    std::optional<Rect> slice(std::string_view name) const;
    /// As Draw::sprite.
    void draw(Draw& draw, double x, double y, double angle = 0, double scaleX = 1,
              std::optional<double> scaleY = std::nullopt) const;

private:
    friend class SpriteSheet;

    const SpriteTag& current(const char* call) const;
    void advance(const SpriteTag& tag, double seconds);

    std::shared_ptr<const motion::Sheet> sheet_;
    std::string name_;
    std::optional<int> repeats_;
    double speed_ = 1;
    double elapsed_ = 0;  // in the current step
    // Steps count the frames shown since the tag began. The last update entered those after `stepBefore_`.
    std::int64_t step_ = 0, stepBefore_ = 0;
    bool isFresh_ = true;  // no update has entered the first step yet
    // Found again when the sheet is reloaded.
    mutable const SpriteTag* tag_ = nullptr;
    mutable int version_ = 0;
};

}  // namespace corsac
