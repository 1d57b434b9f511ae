#include "motion/sheet.hpp"

#include "base/fail.hpp"
#include "base/spelling.hpp"
#include "frame/image.hpp"
#include "frame/numbers.hpp"

#include <corsac/draw.hpp>

#include <algorithm>

namespace corsac {

namespace {

template <class Map>
std::vector<std::string> namesIn(const Map& map) {
    std::vector<std::string> names;
    names.reserve(map.size());
    for (const auto& entry : map) names.push_back(entry.first);
    return names;
}

template <class Map>
[[noreturn]] void failUnknownName(const char* call, const char* noun, std::string_view name, const Map& known) {
    if (known.empty())
        fail("{}: there is no {} '{}', since the sheet has no {}s; add them, and tick them under Meta when exporting",
             call, noun, name, noun);
    std::vector<std::string> names = namesIn(known);
    std::ranges::stable_sort(names, {}, [&](const std::string& other) { return remoteness(name, other); });
    std::string listed;
    for (std::size_t i = 0; i < std::min<std::size_t>(names.size(), 12); ++i)
        listed += fmt::format("{}'{}'", i ? ", " : "", names[i]);
    fail("{}: there is no {} '{}'; use one of {}{}", call, noun, name, listed, names.size() > 12 ? " and others" : "");
}

constexpr const char* gridCall = "sprites.sheet";

double checkedDuration(const std::string& name, double seconds) {
    if (!(seconds >= motion::shortestFrame && seconds <= motion::longestFrame))
        fail("{}: {} is {}; pass the seconds of a frame, such as 0.1", gridCall, name, seconds);
    return seconds;
}

SpriteTag checkedTag(const std::string& name, SpriteTag tag, int frameCount) {
    if (name.empty()) fail("{}: a tag has an empty name; give it one", gridCall);
    if (!tag.frames.empty() && (tag.from != 1 || tag.to))
        fail("{}: the tag '{}' has both a range and frames; give only one of them", gridCall, name);
    if (tag.frames.size() > motion::maxSheetFrames)
        fail("{}: the tag '{}' has {} frames; pass up to {}", gridCall, name, tag.frames.size(),
             motion::maxSheetFrames);
    tag.to = tag.to.value_or(tag.from);
    for (const int frame : tag.frames.empty() ? std::vector{tag.from, *tag.to} : tag.frames)
        if (frame < 1 || frame > frameCount)
            fail("{}: the tag '{}' has frame {}; count from 1 to {}", gridCall, name, frame, frameCount);
    if (tag.from > *tag.to)
        fail("{}: the tag '{}' runs from {} to {}; swap them, and give it the direction \"reverse\"", gridCall, name,
             tag.from, *tag.to);
    if (tag.repeats < 0)
        fail("{}: the tag '{}' has {} repeats; pass a count, or 0 for no end", gridCall, name, tag.repeats);
    if (tag.duration) checkedDuration(fmt::format("the duration of the tag '{}'", name), *tag.duration);
    return tag;
}

}  // namespace

const SpriteTag* motion::Sheet::findTag(std::string_view name) const {
    const auto found = tags.find(name);
    return name.empty() ? &whole : found == tags.end() ? nullptr : &found->second;
}

const SpriteTag& motion::Sheet::requireTag(const char* call, std::string_view name) const {
    const SpriteTag* tag = findTag(name);
    if (!tag) failUnknownName(call, "tag", name, tags);
    return *tag;
}

const motion::SheetFrame& motion::Sheet::frame(const char* call, int number) const {
    if (number < 1 || number > std::ssize(frames))
        fail("{}: there is no frame {}; count from 1 to {}", call, number, frames.size());
    return frames[number - 1];
}

std::optional<SpriteSlice> motion::Sheet::slice(const char* call, std::string_view name, int number) const {
    const Vec2 origin = frame(call, number).origin;
    const auto found = slices.find(name);
    if (found == slices.end()) failUnknownName(call, "slice", name, slices);
    const auto after = found->second.keys.upper_bound(number);
    if (after == found->second.keys.begin()) return std::nullopt;
    SpriteSlice key = std::prev(after)->second;
    if (key.bounds.width == 0 || key.bounds.height == 0) return std::nullopt;
    const auto moved = [&](const Rect& rect) {
        return Rect{rect.x - origin.x, rect.y - origin.y, rect.width, rect.height};
    };
    key.bounds = moved(key.bounds);
    if (key.center) key.center = moved(*key.center);
    if (key.pivot) *key.pivot -= origin;
    return key;
}

void motion::Sheet::draw(const char* call, Draw& draw, int number, Vec2 position, double angle, Vec2 scale) const {
    draw::requireUsable(call, "x y angle scaleX scaleY", position.x, position.y, angle, scale.x, scale.y);
    const Image& image = frame(call, number).image;
    if (image.data()) draw.sprite(image, position.x, position.y, angle, scale.x, scale.y);
}

SpriteSheet::SpriteSheet(std::span<const Image> frames, const SpriteGridOptions& options)
    : data_(std::make_shared<motion::Sheet>()) {
    if (frames.empty() || frames.size() > motion::maxSheetFrames)
        fail("{}: there are {} frames; pass from 1 to {}", gridCall, frames.size(), motion::maxSheetFrames);
    if (!options.durations.empty() && options.durations.size() != frames.size())
        fail("{}: there are {} durations for {} frames; pass one for each", gridCall, options.durations.size(),
             frames.size());
    if (options.origin) draw::requireUsable(gridCall, "origin.x origin.y", options.origin->x, options.origin->y);

    for (std::size_t i = 0; i < frames.size(); ++i) {
        const draw::Image& given = draw::requireLive(gridCall, frames[i].data().get());
        const Vec2 origin = options.origin.value_or(given.origin);
        Image image = frames[i].region(0, 0, given.width, given.height);
        image.setOrigin(origin.x, origin.y);
        const double duration =
            checkedDuration("a duration", options.durations.empty() ? options.duration : options.durations[i]);
        data_->frames.push_back({image, {given.width, given.height}, origin, duration});
    }
    const int count = static_cast<int>(frames.size());
    data_->whole.to = count;
    for (const auto& [name, tag] : options.tags) data_->tags[name] = checkedTag(name, tag, count);
}

const motion::Sheet& SpriteSheet::data(const char* call) const {
    if (!data_) fail("{}: the sheet is empty; load one, or make one of images", call);
    return *data_;
}

int SpriteSheet::frameCount() const { return static_cast<int>(data("sheet:frameCount").frames.size()); }
Size SpriteSheet::size(int frame) const { return data("sheet:size").frame("sheet:size", frame).size; }
double SpriteSheet::duration(int frame) const { return data("sheet:duration").frame("sheet:duration", frame).duration; }
std::vector<std::string> SpriteSheet::tags() const { return namesIn(data("sheet:tags").tags); }
std::vector<std::string> SpriteSheet::slices() const { return namesIn(data("sheet:slices").slices); }

std::optional<Image> SpriteSheet::image(int frame) const {
    const Image& image = data("sheet:image").frame("sheet:image", frame).image;
    return image.data() ? std::optional(image) : std::nullopt;
}

void SpriteSheet::draw(Draw& draw, int frame, double x, double y, double angle, double scaleX,
                       std::optional<double> scaleY) const {
    data("sheet:draw").draw("sheet:draw", draw, frame, {x, y}, angle, {scaleX, scaleY.value_or(scaleX)});
}

std::optional<SpriteTag> SpriteSheet::tag(std::string_view name) const {
    const SpriteTag* tag = data("sheet:tag").findTag(name);
    return tag ? std::optional(*tag) : std::nullopt;
}

std::optional<SpriteSlice> SpriteSheet::slice(std::string_view name, int frame) const {
    std::optional<SpriteSlice> slice = data("sheet:slice").slice("sheet:slice", name, frame);
    if (slice) slice->data = data_->slices.find(name)->second.data;
    return slice;
}

std::optional<Image> SpriteSheet::sliceImage(std::string_view name, int frame) const {
    constexpr const char* call = "sheet:sliceImage";
    const std::optional<SpriteSlice> slice = data(call).slice(call, name, frame);
    const Image& whole = data_->frame(call, frame).image;
    if (!slice || !whole.data()) return std::nullopt;
    const Rect& bounds = slice->bounds;
    const Vec2 origin = whole.origin();
    const auto inside = [](double pixel, int most) {
        return static_cast<int>(std::clamp<double>(pixel + 0.5, 0, most));
    };
    const int left = inside(origin.x + bounds.x, whole.width()), top = inside(origin.y + bounds.y, whole.height());
    const int right = inside(origin.x + bounds.x + bounds.width, whole.width());
    const int bottom = inside(origin.y + bounds.y + bounds.height, whole.height());
    if (left == right || top == bottom) return std::nullopt;
    Image image = whole.region(left, top, right - left, bottom - top);
    const Vec2 pivot = origin + slice->pivot.value_or(Vec2{bounds.x + bounds.width / 2, bounds.y + bounds.height / 2});
    image.setOrigin(pivot.x - left, pivot.y - top);
    return image;
}

SpriteAnimation SpriteSheet::animation(std::string_view tag) const {
    data("sheet:animation").requireTag("sheet:animation", tag);
    SpriteAnimation animation;
    animation.sheet_ = data_;
    animation.name_ = tag;
    return animation;
}

}  // namespace corsac
