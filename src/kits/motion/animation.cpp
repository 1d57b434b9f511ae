#include "base/fail.hpp"
#include "frame/numbers.hpp"
#include "motion/sheet.hpp"

#include <algorithm>
#include <limits>

namespace corsac {

namespace {

// So that six sixtieths of a second end a frame of 0.1 s, whichever way their sum was rounded.
constexpr double frameSlack = 1e-9;

// Which frame a tag shows at each step. The steps repeat after a period.
class FrameOrder {
public:
    FrameOrder(const SpriteTag& tag, std::optional<int> repeats)
        : tag_(tag), count_(tag.frames.empty() ? tag.to.value_or(tag.from) - tag.from + 1 : std::ssize(tag.frames)),
          bounces_(count_ > 1 && tag.direction >= SpriteDirection::Pingpong), repeats_(repeats.value_or(tag.repeats)) {}

    std::int64_t period() const { return bounces_ ? 2 * count_ - 2 : count_; }
    bool isEndless() const { return repeats_ == 0; }

    // A ping-pong does not show a frame twice where it turns.
    std::int64_t lastStep() const {
        if (isEndless()) return std::numeric_limits<std::int64_t>::max();
        return bounces_ ? repeats_ * (count_ - 1) : repeats_ * count_ - 1;
    }

    // From 0, in the tag.
    int placeAt(std::int64_t step) const {
        const std::int64_t phase = std::min(step, lastStep()) % period();
        const std::int64_t place = phase < count_ ? phase : period() - phase;
        const bool isReversed =
            tag_.direction == SpriteDirection::Reverse || tag_.direction == SpriteDirection::PingpongReverse;
        return static_cast<int>(isReversed ? count_ - 1 - place : place);
    }

    int frameAt(std::int64_t step) const {
        return tag_.frames.empty() ? tag_.from + placeAt(step) : tag_.frames[placeAt(step)];
    }

    double durationAt(const motion::Sheet& sheet, std::int64_t step) const {
        return tag_.duration ? *tag_.duration : sheet.frames[frameAt(step) - 1].duration;
    }

private:
    const SpriteTag& tag_;
    std::int64_t count_;
    bool bounces_;
    int repeats_;
};

}  // namespace

// A tag that a reload has removed gives way to all the frames, until it comes back.
const SpriteTag& SpriteAnimation::current(const char* call) const {
    if (!sheet_) fail("{}: the animation has no sheet; make it with a sheet's `animation`", call);
    if (version_ != sheet_->version) {
        const SpriteTag* found = sheet_->findTag(name_);
        tag_ = found ? found : &sheet_->whole;
        version_ = sheet_->version;
    }
    return *tag_;
}

void SpriteAnimation::play(std::string_view tag, const SpritePlayOptions& options) {
    constexpr const char* call = "animation:play";
    current(call);
    if (options.repeats && *options.repeats < 0)
        fail("{}: repeats is {}; pass a count, or 0 for no end", call, *options.repeats);
    if (tag == name_ && !options.restart) return;
    tag_ = &sheet_->requireTag(call, tag);
    name_ = tag;
    repeats_ = options.repeats;
    elapsed_ = 0;
    step_ = stepBefore_ = 0;
    isFresh_ = true;
}

void SpriteAnimation::advance(const SpriteTag& tag, double seconds) {
    const FrameOrder order(tag, repeats_);
    const std::int64_t start = step_ = std::min(step_, order.lastStep());
    double passed = 0;
    elapsed_ += seconds;
    for (;;) {
        const double duration = order.durationAt(*sheet_, step_);
        if (elapsed_ + frameSlack < duration) return;
        if (step_ == order.lastStep()) {
            elapsed_ = duration;
            return;
        }
        elapsed_ -= duration;
        passed += duration;
        if (++step_ - start != order.period() || elapsed_ < passed) continue;
        // Further whole periods are skipped, so that no time takes long.
        if (order.isEndless()) {
            elapsed_ = std::fmod(elapsed_, passed);
        } else {
            const std::int64_t periodsLeft = (order.lastStep() - step_) / order.period();
            const double periods = std::min(std::floor(elapsed_ / passed), static_cast<double>(periodsLeft));
            elapsed_ -= periods * passed;
            step_ += static_cast<std::int64_t>(periods) * order.period();
        }
    }
}

void SpriteAnimation::update(double dt) {
    const SpriteTag& tag = current("animation:update");
    draw::requireNotNegative("animation:update", "dt", dt);
    stepBefore_ = isFresh_ ? -1 : step_;
    isFresh_ = false;
    advance(tag, dt * speed_);
}

void SpriteAnimation::setSpeed(double speed) {
    draw::requireNotNegative("animation:setSpeed", "speed", speed);
    speed_ = speed;
}

void SpriteAnimation::seek(double seconds) {
    const SpriteTag& tag = current("animation:seek");
    draw::requireNotNegative("animation:seek", "seconds", seconds);
    step_ = 0;
    elapsed_ = 0;
    advance(tag, seconds);
    stepBefore_ = step_;
    isFresh_ = seconds == 0;
}

int SpriteAnimation::frame() const { return FrameOrder(current("animation:frame"), repeats_).frameAt(step_); }
int SpriteAnimation::tagFrame() const { return FrameOrder(current("animation:tagFrame"), repeats_).placeAt(step_) + 1; }

bool SpriteAnimation::entered(int tagFrame) const {
    const FrameOrder order(current("animation:entered"), repeats_);
    if (tagFrame < 1) fail("animation:entered: the frame is {}; count from 1 at the tag's first", tagFrame);
    for (std::int64_t step = std::max(stepBefore_, step_ - order.period()) + 1; step <= step_; ++step)
        if (order.placeAt(step) + 1 == tagFrame) return true;
    return false;
}

bool SpriteAnimation::isFinished() const {
    const FrameOrder order(current("animation:isFinished"), repeats_);
    return step_ >= order.lastStep() && elapsed_ >= order.durationAt(*sheet_, step_);
}

std::optional<Rect> SpriteAnimation::slice(std::string_view name) const {
    const int number = FrameOrder(current("animation:slice"), repeats_).frameAt(step_);
    const std::optional<SpriteSlice> slice = sheet_->slice("animation:slice", name, number);
    return slice ? std::optional(slice->bounds) : std::nullopt;
}

void SpriteAnimation::draw(Draw& draw, double x, double y, double angle, double scaleX,
                           std::optional<double> scaleY) const {
    const int number = FrameOrder(current("animation:draw"), repeats_).frameAt(step_);
    sheet_->draw("animation:draw", draw, number, {x, y}, angle, {scaleX, scaleY.value_or(scaleX)});
}

}  // namespace corsac
