#include "formats/model_images.hpp"

#include "base/fail.hpp"
#include "formats/image.hpp"

#include <corsac/error.hpp>

#include <cmath>
#include <utility>

namespace corsac::formats {
namespace {

constexpr std::size_t maxImages = 4096;
constexpr std::uint64_t maxEncodedBytes = std::uint64_t{1} << 30;
constexpr std::string_view withoutTexture = "the model is drawn without it";

// The mask is stretched over the colours.
Pixels maskedPixels(Pixels color, const Pixels& mask) {
    if (mask.rgba.empty()) return color;
    if (color.rgba.empty()) color = {mask.width, mask.height, std::vector<std::uint8_t>(mask.rgba.size(), 255)};
    std::size_t channel = 1;
    for (std::size_t i = 3; i < mask.rgba.size() && channel == 1; i += 4)
        if (mask.rgba[i] < 255) channel = 3;
    const std::size_t width = color.width, height = color.height;
    for (std::size_t y = 0; y < height; ++y) {
        const std::size_t row = y * mask.height / height * mask.width;
        for (std::size_t x = 0; x < width; ++x)
            color.rgba[4 * (y * width + x) + 3] = mask.rgba[4 * (row + x * mask.width / width) + channel];
    }
    return color;
}

}  // namespace

bool ModelImages::attempt(const std::function<void()>& body) {
    try {
        body();
        return true;
    } catch (const Error& error) {
        files_.warn(withOutcome(error.message(), withoutTexture));
        return false;
    }
}

int ModelImages::add(Image image) {
    const std::string& path = files_.source.path;
    if (images_.size() == maxImages) {
        fail("{}: it has over {} textures, which is the limit; join some, or split the model", path, maxImages);
    }
    if ((pixels_ += image.pixels) > maxImagePixels) {
        fail("{}: its textures are over the limit of {} pixels in all; scale them down", path, maxImagePixels);
    }
    images_.push_back(std::move(image));
    return static_cast<int>(images_.size()) - 1;
}

int ModelImages::addFile(const std::string& referrer, const std::string& name, const std::string& place) {
    const auto [entry, added] = references_.try_emplace({referrer, name});
    if (!added) return entry->second;
    ModelFiles::File file = files_.find(referrer, name);
    if (file.bytes && named_.contains(file.path)) bytes_ += file.bytes->size();
    return entry->second = addEmbedded(file.path, [&] {
               if (!file.bytes) fail("{}: cannot open the texture '{}'; put it beside the model", place, file.path);
               return std::move(*file.bytes);
           });
}

int ModelImages::addEmbedded(const std::string& name, const std::function<std::string()>& read) {
    const ModelSource& source = files_.source;
    const auto [entry, added] = named_.try_emplace(name);
    Image image{.place = fmt::format("{}: {}", source.path, name)};
    const auto measure = [&] {
        image.bytes = read();
        bytes_ += image.bytes.size();
        image.pixels = countPixels(image.bytes, image.place, source.maxImageSide);
    };
    if (added && !attempt(measure)) image = {};
    if (bytes_ > maxEncodedBytes) {
        fail("{}: its textures' files are over the limit of 1 GiB in all; scale them down", source.path);
    }
    if (added) entry->second = add(std::move(image));
    return entry->second;
}

int ModelImages::addMasked(int color, int mask) {
    if (color == mask || images_[mask].pixels == 0) return color;
    const auto [entry, added] = masked_.try_emplace({color, mask});
    const std::uint64_t pixels = std::max(images_[mask].pixels, color == ModelData::none ? 0 : images_[color].pixels);
    const auto derive = [color, mask](const std::vector<Pixels>& decoded) {
        return maskedPixels(color == ModelData::none ? Pixels{} : decoded[color], decoded[mask]);
    };
    if (added) entry->second = add({.pixels = pixels, .derive = derive});
    return entry->second;
}

int ModelImages::addRoughness(int glossiness, float factor) {
    const auto [entry, added] = roughened_.try_emplace({glossiness, factor});
    const auto derive = [glossiness, factor](const std::vector<Pixels>& decoded) {
        Pixels pixels = decoded[glossiness];
        for (std::size_t i = 0; i < pixels.rgba.size(); i += 4) {
            const long gloss = std::lround(static_cast<float>(pixels.rgba[i + 3]) * factor);
            pixels.rgba[i + 1] = static_cast<std::uint8_t>(255 - gloss);
            pixels.rgba[i + 3] = 255;
        }
        return pixels;
    };
    if (added) entry->second = add({.pixels = images_[glossiness].pixels, .derive = derive});
    return entry->second;
}

int ModelImages::addIfNormalMap(int image) {
    const auto [entry, added] = normalMaps_.try_emplace(image);
    // Normals point mostly out of the surface, which is blue, and heights are grey.
    const auto derive = [image](const std::vector<Pixels>& decoded) {
        const std::vector<std::uint8_t>& rgba = decoded[image].rgba;
        std::int64_t blueness = 0;
        for (std::size_t i = 0; i < rgba.size(); i += 4) blueness += rgba[i + 2] - rgba[i];
        return blueness > 32 * std::ssize(rgba) / 4 ? decoded[image] : Pixels{};
    };
    if (added) entry->second = add({.pixels = images_[image].pixels, .derive = derive});
    return entry->second;
}

void ModelImages::finish(ModelData& model) && {
    std::vector<Pixels> decoded(images_.size());
    for (std::size_t i = 0; i < images_.size(); ++i) {
        Image& image = images_[i];
        if (image.derive) {
            decoded[i] = image.derive(decoded);
        } else if (!image.bytes.empty()) {
            attempt([&] {
                decoded[i] = decodeImage(std::exchange(image.bytes, {}), image.place, files_.source.maxImageSide,
                                         ImageTurning::AsStored);
            });
        }
    }

    std::vector<int> kept(images_.size(), ModelData::none);
    // Gives false if the texture's image is lost.
    const auto keep = [&](ModelData::Texture& texture) {
        if (texture.image == ModelData::none) return true;
        int& index = kept[texture.image];
        if (index == ModelData::none && !decoded[texture.image].rgba.empty()) {
            index = static_cast<int>(model.images.size());
            model.images.push_back(std::move(decoded[texture.image]));
        }
        texture.image = index;
        return index != ModelData::none;
    };
    for (ModelData::Material& material : model.materials) {
        keep(material.baseTexture);
        keep(material.normalTexture);
        keep(material.occlusionTexture);
        // The factor beside this map is usually 1, which alone would make the whole surface metal.
        if (!keep(material.metalRoughnessTexture)) material.metalness = 0;
        // The factor beside an emissive texture is usually white, which alone would light up the whole surface.
        if (!keep(material.emissiveTexture)) material.emissive = {0, 0, 0};
    }
}

}  // namespace corsac::formats
