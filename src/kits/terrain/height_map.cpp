#include "files/read.hpp"
#include "formats/image.hpp"
#include "terrain/block.hpp"
#include "terrain/checks.hpp"
#include "terrain/generators.hpp"

namespace corsac::terrain {

namespace {

constexpr const char* place = "terrain.new: heightMap";
constexpr int maxSide = 8192;
constexpr int white = UINT16_MAX;

class Relief {
public:
    Relief(const HeightMap& map, int size) : low_(map.low), high_(map.high), scale_(map.scale), size_(size) {
        if (map.pixels)
            take(*map.pixels);
        else if (const std::optional<std::string> bytes = files::read(map.path); !bytes)
            fail("{}: cannot open \"{}\": {}", place, map.path, files::whyUnreadable(map.path));
        else if (formats::isPng(*bytes))
            take(formats::decodeDeepPng(*bytes, map.path, maxSide));
        else
            take(formats::decodeImage(*bytes, map.path, maxSide));
        // A map's last pixel may stand for the same place as its first.
        if (const int side = std::max(width_, height_); size_ != 0 && (side - 1) * scale_ > size_ + 1e-6)
            fail("{}: its {}x{} pixels at a scale of {} do not fit a world of size {}; raise the size to {:.0f}, lower "
                 "the scale to {}, or crop the picture",
                 place, width_, height_, scale_, size_, std::ceil((side - 1) * scale_ / 64) * 64,
                 std::floor(1e4 * size_ / side) / 1e4);
    }

    Sample at(int x, int z) const {
        const double u = toPixels(x, width_), v = toPixels(z, height_);
        const int left = floorToInt(u), top = floorToInt(v);
        const auto row = [&](int y) {
            const std::uint16_t* greys = &greys_[static_cast<std::size_t>(std::min(y, height_ - 1)) * width_];
            return math::lerp(greys[left], greys[std::min(left + 1, width_ - 1)], u - left);
        };
        return {.height = math::lerp(low_, high_, math::lerp(row(top), row(top + 1), v - top) / white)};
    }

private:
    template <class Picture>
    void take(const Picture& picture) {
        const auto& [width, height, rgba] = picture;
        if (width < 1 || height < 1 || rgba.size() != std::size_t{4} * width * height)
            fail("{}: {} bytes are not a picture of {}x{}; pass 4 for each pixel", place, rgba.size(), width, height);
        width_ = width, height_ = height;
        const int gain = sizeof rgba[0] == 1 ? white / UINT8_MAX : 1;
        for (std::size_t i = 0; i < rgba.size(); i += 4)
            greys_.push_back((rgba[i] + rgba[i + 1] + rgba[i + 2]) * gain / 3);
    }

    double toPixels(int coordinate, int side) const {
        if (size_ && coordinate >= size_ / 2) coordinate -= size_;
        return std::clamp(coordinate / scale_ + std::floor(side / 2.0), 0.0, side - 1.0);
    }

    double low_, high_, scale_;
    int size_, width_ = 0, height_ = 0;
    std::vector<std::uint16_t> greys_;
};

}  // namespace

Generator heightMapGenerator(const HeightMap& map, int size) {
    if (map.pixels && !map.path.empty()) fail("{}: there is both a path and pixels; pass one", place);
    requireWithin(place, "low", map.low, minHeight, maxHeight);
    requireWithin(place, "high", map.high, minHeight, maxHeight);
    requireWithin(place, "scale", map.scale, 0.01, 1000);
    return [relief = std::make_shared<const Relief>(map, size)](int x, int z) { return relief->at(x, z); };
}

}  // namespace corsac::terrain
