#include "api/asset_steps.hpp"
#include "files/reload.hpp"
#include "formats/radiance.hpp"
#include "frame/physical.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>

namespace corsac {

std::optional<Panorama> api::findPanorama(const Assets::Impl& assets, const std::string& path) {
    const auto found = assets.panoramas.find(path);
    return found != assets.panoramas.end() && found->second ? std::optional(found->second) : std::nullopt;
}

std::shared_ptr<draw::PanoramaImage> api::decodePanorama(const std::string& path) {
    // Every device takes a texture this wide.
    constexpr int keptWidth = 4096;
    constexpr float largestTexel = 6e4F;
    const formats::RadianceImage file =
        formats::parseRadiance(readAsset("panorama", path), "assets:panorama: " + path, keptWidth);
    float peak = largestTexel;
    for (const auto& [r, g, b] : file.texels) peak = std::max({peak, r, g, b});
    auto image = std::make_shared<draw::PanoramaImage>(draw::PanoramaImage{
        file.width, file.height, std::vector<std::uint64_t>(file.texels.size()), peak / largestTexel});
    std::ranges::transform(file.texels, image->texels.begin(), [shrink = largestTexel / peak](const auto& texel) {
        return glm::packHalf4x16({texel[0] * shrink, texel[1] * shrink, texel[2] * shrink, 1});
    });
    return image;
}

Panorama api::keepPanorama(Assets::Impl& assets, const std::string& path, std::shared_ptr<draw::PanoramaImage> image) {
    image->id = draw::newStamp();
    // The views that hold it see the new picture, which the renderer knows by its id.
    files::reloadWhenSaved(path, image, [path](draw::PanoramaImage& old) {
        old = std::move(*decodePanorama(path));
        old.id = draw::newStamp();
    });
    return assets.panoramas[path] =
               Panorama(std::make_shared<Panorama::State>(Panorama::State{std::move(image), path}));
}

Panorama Assets::panorama(const std::string& path) {
    if (const std::optional<Panorama> found = api::findPanorama(*impl_, path)) return *found;
    return api::keepPanorama(*impl_, path, api::decodePanorama(path));
}

}  // namespace corsac
