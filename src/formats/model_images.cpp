#include "formats/model_images.hpp"

#include "base/fail.hpp"
#include "formats/image.hpp"

#include <utility>

namespace corsac::formats {
namespace {

constexpr std::size_t maxImages = 4096;
constexpr std::uint64_t maxEncodedBytes = std::uint64_t{1} << 30;

}  // namespace

std::optional<int> ModelImages::find(const std::string& name) const {
    const auto found = indices_.find(name);
    return found == indices_.end() ? std::nullopt : std::optional(found->second);
}

int ModelImages::add(std::string bytes, const std::string& name) {
    if ((bytes_ += bytes.size()) > maxEncodedBytes) {
        fail("{}: its textures' files are over the limit of 1 GiB in all; scale them down", source_.path);
    }
    if (const std::optional<int> index = find(name)) return *index;
    if (images_.size() == maxImages) {
        fail("{}: it has over {} textures, which is the limit; join some, or split the model", source_.path, maxImages);
    }
    std::string place = fmt::format("{}: {}", source_.path, name);
    if ((pixels_ += countPixels(bytes, place, source_.maxImageSide)) > maxImagePixels) {
        fail("{}: its textures are over the limit of {} pixels in all; scale them down", source_.path, maxImagePixels);
    }
    images_.push_back({std::move(bytes), std::move(place)});
    return indices_[name] = static_cast<int>(images_.size()) - 1;
}

std::vector<Pixels> ModelImages::decode() && {
    std::vector<Pixels> decoded;
    for (Encoded& image : images_) {
        decoded.push_back(decodeImage(std::exchange(image.bytes, {}), image.place, source_.maxImageSide));
    }
    return decoded;
}

}  // namespace corsac::formats
