#include "api/asset_steps.hpp"
#include "api/clips.hpp"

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

template <class Kind>
Kind api::cachedClip(const std::string& path) {
    const std::optional<Kind> found = findClip<Kind>(path);
    return found ? *found : keepClip(path, Kind(path));
}

template Sound api::cachedClip(const std::string&);
template Music api::cachedClip(const std::string&);
template std::optional<Sound> api::findClip(const std::string&);
template std::optional<Music> api::findClip(const std::string&);
template Sound api::keepClip(const std::string&, const Sound&);
template Music api::keepClip(const std::string&, const Music&);

Sound Assets::sound(const std::string& path) { return api::cachedClip<Sound>(path); }

Sound Assets::sound(std::span<const float> samples, int sampleRate, int channels) {
    return Sound(samples, sampleRate, channels);
}

Music Assets::music(const std::string& path) { return api::cachedClip<Music>(path); }

}  // namespace corsac
