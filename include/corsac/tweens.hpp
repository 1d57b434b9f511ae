#pragma once

#include <corsac/math.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <type_traits>

namespace corsac {

namespace motion {
class Schedule;
}

// clang-format off
/// How a tween gathers and loses speed. `In` starts gently, and `Out` ends gently.
enum class Ease : std::uint8_t {
    Linear,
    InQuad, OutQuad, InOutQuad,
    InCubic, OutCubic, InOutCubic,
    InQuart, OutQuart, InOutQuart,
    InQuint, OutQuint, InOutQuint,
    InSine, OutSine, InOutSine,
    InExpo, OutExpo, InOutExpo,
    InCirc, OutCirc, InOutCirc,
    InBack, OutBack, InOutBack,
    InElastic, OutElastic, InOutElastic,
    InBounce, OutBounce, InOutBounce,
};
// clang-format on

namespace tweens {

/// The curve at `progress`, which is kept from 0 to 1. It gives exactly 0 and 1 at the ends.
double ease(Ease curve, double progress);

}  // namespace tweens

struct TweenOptions {
    Ease ease = Ease::Linear;
    double delay = 0;            ///< seconds before it starts
    int repeats = 1;             ///< passes, or 0 for no end
    bool yoyo = false;           ///< every second pass runs backwards
    std::function<void()> done;  ///< called when its last pass ends, and not if it is cancelled
};

class Tween;

/// The calls that start a tween or a timer: now on Tweens, and on a Tween when that one ends. A value that is tweened
/// must stay where it is until its tween ends or is cancelled.
class TweenStarter {
public:
    /// Moves `value` to `goal` from wherever it is when the tween starts. It takes the value over from any other tween.
    Tween to(double& value, double seconds, double goal, const TweenOptions& options = {});
    Tween to(Vec2& value, double seconds, Vec2 goal, const TweenOptions& options = {});
    Tween to(Vec3& value, double seconds, Vec3 goal, const TweenOptions& options = {});
    Tween to(Color& value, double seconds, Color goal, const TweenOptions& options = {});
    /// Calls `step` with the eased progress in each update, and once more at the end.
    Tween during(double seconds, std::function<void(double progress)> step, const TweenOptions& options = {});
    Tween after(double seconds, std::function<void()> callback = {});
    /// Calls back `count` times, or with 0 until it is cancelled.
    Tween every(double seconds, std::function<void()> callback, int count = 0);

protected:
    TweenStarter() = default;

    std::weak_ptr<motion::Schedule> schedule_;
    std::uint64_t id_ = 0;                     // 0 for Tweens
    std::shared_ptr<const bool> isCancelled_;  // outlives the tween itself

private:
    friend class motion::Schedule;
};

/// A handle of a tween or a timer, which runs whether or not this is kept.
class Tween : public TweenStarter {
public:
    Tween() = default;

    /// Stops it where it is, with the rest of its chain. No callback of theirs is called.
    void cancel();
    /// Goes to its end now, after finishing what it waits for.
    void finish();
    /// Whether it is running or waiting.
    bool isActive() const;
};

/// Tweens and timers that share a clock, which only `update` moves. Destroying it cancels them.
class Tweens : public TweenStarter {
public:
    Tweens();
    Tweens(const Tweens&) = delete;
    Tweens& operator=(const Tweens&) = delete;
    ~Tweens();

    /// Sets `value` to `start` now, and moves it back to what it was.
    template <class Value>
    Tween from(Value& value, double seconds, std::type_identity_t<Value> start, const TweenOptions& options = {}) {
        Tween tween = to(value, seconds, value, options);
        value = start;
        startFromHere(tween);
        return tween;
    }

    /// Callbacks are called in the order of their times, and what they start begins at that time.
    void update(double dt);
    /// Cancels the tweens of anything inside `object`.
    template <class Object>
    void cancel(const Object& object) {
        cancelInside(&object, &object + 1);
    }
    /// Cancels them all.
    void clear();
    /// How many are running or waiting.
    int count() const;

private:
    void startFromHere(const Tween& tween);
    void cancelInside(const void* begin, const void* end);

    std::shared_ptr<motion::Schedule> owned_;
};

}  // namespace corsac
