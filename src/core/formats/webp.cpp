#include "base/fail.hpp"
#include "formats/image.hpp"

#include <webp/decode.h>

#include <memory>

namespace corsac::formats {
namespace {

const std::uint8_t* dataOf(std::string_view bytes) { return reinterpret_cast<const std::uint8_t*>(bytes.data()); }

void requireDecoded(VP8StatusCode status, const std::string& name) {
    if (status == VP8_STATUS_OK) return;
    if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
    fail("{}: the WebP is {}; copy or export it again", name,
         status == VP8_STATUS_NOT_ENOUGH_DATA || status == VP8_STATUS_SUSPENDED ? "cut short" : "damaged");
}

WebPBitstreamFeatures featuresOf(std::string_view bytes, const std::string& name, int maxSide) {
    WebPBitstreamFeatures features{};
    requireDecoded(WebPGetFeatures(dataOf(bytes), bytes.size(), &features), name);
    if (features.has_animation != 0) fail("{}: the WebP is an animation; export its frames as a sprite sheet", name);
    checkImageSize(features.width, features.height, name, maxSide);
    return features;
}

}  // namespace

bool isWebp(std::string_view bytes) {
    return bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "WEBP";
}

std::uint64_t countWebpPixels(std::string_view bytes, const std::string& name, int maxSide) {
    const WebPBitstreamFeatures features = featuresOf(bytes, name, maxSide);
    return static_cast<std::uint64_t>(features.width) * features.height;
}

Pixels decodeWebp(std::string_view bytes, const std::string& name, int maxSide) {
    featuresOf(bytes, name, maxSide);
    // libwebp's own buffer is written as rows decode, so a small file that claims a huge size touches little of it.
    WebPDecoderConfig config;
    WebPInitDecoderConfig(&config);
    config.output.colorspace = MODE_RGBA;
    const std::unique_ptr<WebPDecBuffer, decltype(&WebPFreeDecBuffer)> output(&config.output, WebPFreeDecBuffer);
    requireDecoded(WebPDecode(dataOf(bytes), bytes.size(), &config), name);
    const WebPRGBABuffer& rows = output->u.RGBA;
    return {output->width, output->height, {rows.rgba, rows.rgba + rows.size}};
}

}  // namespace corsac::formats
