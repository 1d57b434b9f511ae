#pragma once

#include <corsac/app.hpp>
#include <corsac/pixels.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

/// For the tests of a game, under any test framework: a failure is a corsac::Error.
namespace corsac::test {

struct GameOptions {
    int width = 800, height = 600;
    int msaa = 1;
    double fixedStep = 1.0 / 60;
    std::int64_t seed = 1;  ///< what math::freshSeed gives first; the later ones follow from it
};

/// A game that runs headless, 1/60 s a frame, and only when it is told to. While it lives, fresh seeds and `now` are
/// the same in every run. Sound starts afresh, and saves go to a temporary folder.
class Game {
public:
    /// Calls the `start` of `app`, which must outlive this.
    explicit Game(App& app, const GameOptions& options = {});
    ~Game();
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    /// What it is fed reaches the next frame.
    Input& input();
    Draw& draw();
    /// Presses a control, named as for Input::bind, and releases it after that many frames. A key types and repeats
    /// as on a US keyboard.
    Game& tap(std::string_view control, int frames = 1);

    /// Plays frames. It is an error if the game has ended before the last of them.
    Game& step(int frames = 1);
    /// The same without rendering them, which is much quicker. The app's `draw` is still called.
    Game& skip(int frames = 1);
    /// Plays a frame, and then more until `condition` holds. It is an error if that takes over `limit` frames.
    Game& stepUntil(const std::function<bool()>& condition, int limit = 3600);
    Game& skipUntil(const std::function<bool()>& condition, int limit = 3600);

    /// Played so far.
    int frames() const;
    /// Whether the game has quit.
    bool ended() const;

    /// The last frame that was rendered.
    const Pixels& pixels();
    /// Red, green, blue and alpha of one of its pixels, counted from the top left.
    std::array<int, 4> pixel(int x, int y);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

struct ImageOptions {
    int tolerance = 2;  ///< 0 to 255: a pixel differs if one of its channels is further off than this
    double share = 0;   ///< 0 to 1: how many of the pixels may differ
};

/// Throws unless `actual` looks like the PNG at `path`, having written NAME.actual.png and NAME.diff.png beside it.
void matchesImage(const Pixels& actual, const std::string& path, const ImageOptions& options = {});

/// While this is on, `matchesImage` writes a reference that is missing or differs, and passes. It starts on if the
/// environment has CORSAC_UPDATE=1.
void setUpdating(bool on);

}  // namespace corsac::test
