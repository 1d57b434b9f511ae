#include <corsac/audio.hpp>

#include "audio/checks.hpp"
#include "audio/engine.hpp"
#include "base/tape.hpp"

#include <corsac/matrix.hpp>

namespace corsac::audio {

namespace {

template <class Body>
auto withGroup(const std::string& name, const char* call, Body&& body) {
    return engine().withMixer([&](Mixer& mixer) { return body(mixer.group(name, call)); });
}

void requireHeadless(const char* call) {
    if (!isHeadless()) fail("{}: sound is going to a device; run headless, or call audio.setHeadless(true)", call);
}

}  // namespace

void setListener(const Listener& listener) {
    checkVector("audio.setListener", "position", listener.position);
    checkVector("audio.setListener", "forward", listener.forward);
    checkVector("audio.setListener", "up", listener.up);
    const Mat4 view = math::mat4::lookAt({}, listener.forward, listener.up);
    engine().withMixer([&](Mixer& mixer) {
        mixer.listener = listener;
        mixer.surroundings.listenerPosition = listener.position;
        mixer.surroundings.listenerRight = {view.m[0], view.m[4], view.m[8]};
    });
}

Listener listener() {
    return engine().withMixer([](Mixer& mixer) { return mixer.listener; });
}

void setVolume(double volume) {
    checkVolume("audio.setVolume", volume);
    engine().withMixer([&](Mixer& mixer) { mixer.surroundings.volume = volume; });
}

double volume() {
    return engine().withMixer([](Mixer& mixer) { return mixer.surroundings.volume; });
}

void setGroupVolume(const std::string& group, double volume) {
    checkVolume("audio.setGroupVolume", volume);
    withGroup(group, "audio.setGroupVolume", [&](Group& found) { found.volume = volume; });
}

double groupVolume(const std::string& group) {
    return withGroup(group, "audio.groupVolume", [](Group& found) { return found.volume; });
}

void setGroupFilter(const std::string& group, const AudioFilter& filter) {
    checkFilter("audio.setGroupFilter", filter);
    withGroup(group, "audio.setGroupFilter", [&](Group& found) { found.filter = filter; });
}

void clearGroupFilter(const std::string& group) {
    withGroup(group, "audio.clearGroupFilter", [](Group& found) { found.filter = {}; });
}

void setGroupReverb(const std::string& group, const Reverb& reverb) {
    checkReverb("audio.setGroupReverb", reverb);
    withGroup(group, "audio.setGroupReverb", [&](Group& found) { found.reverb = reverb; });
}

void clearGroupReverb(const std::string& group) {
    withGroup(group, "audio.clearGroupReverb", [](Group& found) { found.reverb.reset(); });
}

void setGroupEffects(const std::string& group, const AudioEffects& effects) {
    checkEffects("audio.setGroupEffects", effects);
    withGroup(group, "audio.setGroupEffects", [&](Group& found) { found.effects = effects; });
}

void clearGroupEffects(const std::string& group) {
    withGroup(group, "audio.clearGroupEffects", [](Group& found) { found.effects = {}; });
}

void pauseGroup(const std::string& group) {
    withGroup(group, "audio.pauseGroup", [](Group& found) { found.paused = true; });
}

void resumeGroup(const std::string& group) {
    withGroup(group, "audio.resumeGroup", [](Group& found) { found.paused = false; });
}

void stopGroup(const std::string& group, double seconds) {
    checkSeconds("audio.stopGroup", "seconds", seconds);
    engine().withMixer([&](Mixer& mixer) {
        const Group& found = mixer.group(group, "audio.stopGroup");
        mixer.stopIf(seconds, [&](const Playback& playback) { return &playback.group() == &found; });
    });
}

void stopAll(double seconds) {
    checkSeconds("audio.stopAll", "seconds", seconds);
    engine().withMixer([&](Mixer& mixer) { mixer.stopIf(seconds, [](const Playback&) { return true; }); });
}

int voiceCount() {
    return tape::pass("voices", [] { return engine().withMixer([](Mixer& mixer) { return mixer.voiceCount(); }); });
}

void reset() { engine().reset(); }

void setHeadless(bool headless) { engine().setHeadless(headless); }

bool isHeadless() { return engine().isHeadless(); }

void advance(double seconds) {
    requireHeadless("audio.advance");
    checkRange("audio.advance", "seconds", seconds, 0, 3600);
    engine().advance(seconds);
}

std::vector<float> read() {
    requireHeadless("audio.read");
    return engine().read();
}

}  // namespace corsac::audio
