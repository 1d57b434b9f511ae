#pragma once

// The steps of loading a file, which Assets takes at once and a Loader over many frames. `decode` is safe on any
// thread. `find` gives what is in the cache, if that is alive, and `keep` puts it there.

#include "api/assets_impl.hpp"
#include "formats/model.hpp"

#include <corsac/audio.hpp>

namespace corsac::api {

inline float cutoffOf(const TextureOptions& options) { return options.cutout ? 0.5F : 0; }

// What a texture is to be made of.
struct Picture {
    std::shared_ptr<const Pixels> pixels;
    TextureOptions options;
    float cutoff = cutoffOf(options);  // the alpha under which it is drawn with holes, or 0
};

// Its mip levels, where they are not plain averages. `own` is as in draw::Storage.
std::vector<draw::LevelTexels> cutoutLevelsOf(const Picture& picture, bool premultiplied, bool own);
Texture textureOf(Draw::Impl& draw, const char* call, const Picture& picture);

void checkTextureOptions(const char* call, const TextureOptions& options);
void checkRows(const char* call, int height, const TextureOptions& options);
// All of a new texture.
std::shared_ptr<draw::Image> wholeImage(Draw::Impl& owner, std::shared_ptr<draw::Storage> storage,
                                        const TextureOptions& options);
// Throws if it is gone.
std::shared_ptr<Draw::Impl> ownerOf(const char* call, const draw::Surface& surface);
// One with no layer, whose texels are undefined until all have been written. The size must be in range.
Texture blankTexture(Draw::Impl& draw, const char* call, int width, int height, const TextureOptions& options);

// The first of `path`'s entries that is alive and that `fits`. Released ones are dropped on the way.
template <class Asset, class Fits>
std::optional<Asset> findAmong(std::multimap<std::string, Asset>& cache, const std::string& path, Fits fits) {
    for (auto [at, end] = cache.equal_range(path); at != end; at = at->second ? std::next(at) : cache.erase(at))
        if (at->second && fits(at->second)) return at->second;
    return std::nullopt;
}

std::optional<Texture> findImage(Assets::Impl& assets, const std::string& path, const TextureOptions& options);
Texture keepImage(Assets::Impl& assets, const std::string& path, const Texture& texture);

std::optional<Mesh> findObj(const Assets::Impl& assets, const std::string& path);
Mesh decodeObj(const std::string& path);
Mesh keepObj(Assets::Impl& assets, const std::string& path, const Mesh& mesh);

// A model that lacks only its textures.
struct DecodedModel {
    std::shared_ptr<model::ModelState> state;
    std::vector<Mesh> meshes;
    std::vector<Picture> pictures;
    std::vector<formats::ModelData::Material> materials;  // whose `image`s are places among the pictures
    std::vector<std::string> warnings;
};

std::optional<Model> findModel(const Assets::Impl& assets, const std::string& path);
DecodedModel decodeModel(const std::string& path, int maxImageSide);
// `textures` are those of its pictures.
void finishModel(const Draw::Impl& draw, const DecodedModel& decoded, std::vector<Texture> textures);
// Both of those at once.
std::shared_ptr<model::ModelState> loadModel(Draw::Impl& draw, const std::string& path);
Model keepModel(Assets::Impl& assets, const std::shared_ptr<model::ModelState>& state);

std::optional<Panorama> findPanorama(const Assets::Impl& assets, const std::string& path);
std::shared_ptr<draw::PanoramaImage> decodePanorama(const std::string& path);
Panorama keepPanorama(Assets::Impl& assets, const std::string& path, std::shared_ptr<draw::PanoramaImage> image);

// For Sound and Music, which decode as they are constructed.
template <class Kind>
std::optional<Kind> findClip(const std::string& path);
template <class Kind>
Kind keepClip(const std::string& path, const Kind& clip);

}  // namespace corsac::api
