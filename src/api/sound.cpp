#include <corsac/assets.hpp>

#include <corsac/audio.hpp>

#include <map>

namespace corsac {

namespace {

// Clips belong to no Draw, so every Assets shares them.
template <class Kind>
Kind loadOnce(const std::string& path) {
    static std::map<std::string, Kind> loaded;
    if (const auto found = loaded.find(path); found != loaded.end() && found->second) return found->second;
    return loaded.insert_or_assign(path, Kind(path)).first->second;
}

}  // namespace

Sound Assets::sound(const std::string& path) { return loadOnce<Sound>(path); }

Sound Assets::sound(std::span<const float> samples, int sampleRate, int channels) {
    return Sound(samples, sampleRate, channels);
}

Music Assets::music(const std::string& path) { return loadOnce<Music>(path); }

}  // namespace corsac
