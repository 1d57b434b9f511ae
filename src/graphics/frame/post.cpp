#include "frame/post.hpp"

#include "base/fail.hpp"
#include "frame/numbers.hpp"

namespace corsac::draw {

namespace {

constexpr const char* postCall = "draw:setPost";
// The largest number that a float buffer holds is not much more.
constexpr double brightest = 60000;

void requireWithin(const char* name, double value, double low, double high) {
    requireUsable(postCall, name, value);
    if (value < low || value > high) fail("{}: {} is {:g}; pass {:g} to {:g}", postCall, name, value, low, high);
}

void requireWithin(const char* name, const Color& color, double low, double high) {
    for (const double channel : {color.r, color.g, color.b}) requireWithin(name, channel, low, high);
}

void checkSize(const Post& post) {
    requirePositive(postCall, "scale", post.scale);
    if (post.scale > 2) fail("{}: scale is {:g}; pass at most 2, or 0.5 for half the size", postCall, post.scale);
    if (post.width) requireWithin("width", *post.width, 1, maxPostSize);
    if (post.height) requireWithin("height", *post.height, 1, maxPostSize);
    const bool fixed = post.width || post.height;
    if (fixed && post.scale != 1) fail("{}: both a scale and a fixed size are given; pass only one", postCall);
    if (post.msaa.value_or(1) < 0)
        fail("{}: msaa is {}; pass 1 for none, or a count of samples such as 4", postCall, *post.msaa);
    if (!fixed && post.pixelPerfect)
        fail("{}: pixelPerfect needs a fixed size; pass a width, a height or both", postCall);
}

void checkGrade(const Post& post) {
    requireWithin("exposure", post.exposure, -16, 16);
    requireWithin("contrast", post.contrast, -100, 100);
    requireWithin("saturation", post.saturation, -100, 100);
    requireWithin("lift", post.lift, -100, 100);
    requireWithin("gain", post.gain, -100, 100);
    requireWithin("gamma", post.gamma, 0.01, 100);
    requireWithin("lutIntensity", post.lutIntensity, 0, 1);
    if (post.lut && !post.lut->data()) fail("{}: the lut is empty; load one with assets:lut", postCall);
    if (post.lut && !post.lut->data()->table)
        fail("{}: the lut '{}' was released; load it again, or release it later", postCall, post.lut->data()->path);
}

void checkEffects(const Post& post) {
    requireWithin("distortion", post.distortion, 0, 100);
    if (post.bloom) {
        requireWithin("bloom.intensity", post.bloom->intensity, 0, 100);
        requireWithin("bloom.threshold", post.bloom->threshold, 0, brightest);
        requireWithin("bloom.radius", post.bloom->radius, 0, 1);
    }
    if (post.ambientOcclusion) {
        requireWithin("ambientOcclusion.intensity", post.ambientOcclusion->intensity, 0, 16);
        requireWithin("ambientOcclusion.radius", post.ambientOcclusion->radius, 1e-6, 1e6);
        requireWithin("ambientOcclusion.scale", post.ambientOcclusion->scale, 0.25, 1);
    }
    if (post.vignette) {
        requireWithin("vignette.intensity", post.vignette->intensity, 0, 1);
        requireWithin("vignette.radius", post.vignette->radius, 0, 1);
        requireWithin("vignette.softness", post.vignette->softness, 0, 100);
        requireWithin("vignette.color", post.vignette->color, 0, 1);
    }
    if (post.palette.size() > maxPaletteColors)
        fail("{}: the palette has {} colours; pass at most {}", postCall, post.palette.size(), maxPaletteColors);
    for (const Color& color : post.palette) requireWithin("a channel of the palette", color, 0, 1);
    requireWithin("dither", post.dither, 0, 1);
}

}  // namespace

std::shared_ptr<const ScenePost> checkedPost(const Post& post) {
    checkSize(post);
    checkGrade(post);
    checkEffects(post);
    auto scene = std::make_shared<ScenePost>(ScenePost{post});
    Post& options = scene->options;
    options.toneMap = post.toneMap.value_or(post.hdr ? ToneMap::Soft : ToneMap::None);
    scene->physicalToneMap = post.toneMap.value_or(ToneMap::Neutral);
    options.hdr |= options.toneMap != ToneMap::None;
    if (post.bloom && post.bloom->intensity == 0) options.bloom.reset();
    if (post.ambientOcclusion && post.ambientOcclusion->intensity == 0) options.ambientOcclusion.reset();
    if (post.vignette && post.vignette->intensity == 0) options.vignette.reset();
    if (post.lut && post.lutIntensity > 0) scene->table = post.lut->data()->table;
    options.lut.reset();
    return scene;
}

const std::shared_ptr<const ScenePost>& impliedPost() {
    static const std::shared_ptr<const ScenePost> post = checkedPost({});
    return post;
}

}  // namespace corsac::draw
