#include "api/asset_steps.hpp"

#include <map>

namespace corsac {

namespace {

// Clips belong to no Draw, so every Assets shares them.
template <class Kind>
std::map<std::string, Kind>& clips() {
    static std::map<std::string, Kind> loaded;
    return loaded;
}

}  // namespace

template <class Kind>
std::optional<Kind> api::findClip(const std::string& path) {
    const auto found = clips<Kind>().find(path);
    return found != clips<Kind>().end() && found->second ? std::optional(found->second) : std::nullopt;
}

template <class Kind>
Kind api::keepClip(const std::string& path, const Kind& clip) {
    return clips<Kind>().insert_or_assign(path, clip).first->second;
}

template std::optional<Sound> api::findClip(const std::string&);
template std::optional<Music> api::findClip(const std::string&);
template Sound api::keepClip(const std::string&, const Sound&);
template Music api::keepClip(const std::string&, const Music&);

Sound Assets::sound(const std::string& path) {
    const std::optional<Sound> found = api::findClip<Sound>(path);
    return found ? *found : api::keepClip(path, Sound(path));
}

Sound Assets::sound(std::span<const float> samples, int sampleRate, int channels) {
    return Sound(samples, sampleRate, channels);
}

Music Assets::music(const std::string& path) {
    const std::optional<Music> found = api::findClip<Music>(path);
    return found ? *found : api::keepClip(path, Music(path));
}

}  // namespace corsac
