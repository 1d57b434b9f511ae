#pragma once

#include <corsac/audio.hpp>

namespace corsac::api {

// What Assets::sound and Assets::music do, which needs no Assets.
template <class Kind>
Kind cachedClip(const std::string& path);

}  // namespace corsac::api
