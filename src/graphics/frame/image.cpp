#include "frame/image.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace corsac::draw {

namespace {

// One axis of a paint, in the storage's texels.
struct Span {
    double offset, scale;
    int first, end;
    bool repeats;
};

Span spanOf(double start, double size, double from, double to, Wrap wrap, bool uvOutside) {
    constexpr double slack = 1e-3;  // of a texel, for rects worked out by division
    const double low = std::min(from, to) * size, high = std::max(from, to) * size;
    const bool inside = !uvOutside && low > -slack && high < size + slack;
    const bool whole = low < slack && high > size - slack;
    const bool repeats = wrap == Wrap::Auto ? !inside : wrap != Wrap::Clamp && (whole || !inside);
    // A rect that has scrolled far keeps its precision if whole periods are dropped.
    const double periods = repeats ? 2 * std::floor(from / 2) : 0;
    const int first =
        static_cast<int>(std::min(std::floor(start + (inside ? low : 0) + slack), std::ceil(start + size) - 1));
    const int end = static_cast<int>(std::ceil(start + (inside ? high : size) - slack));
    return {start + (from - periods) * size, (to - from) * size, first, std::max(end, first + 1), repeats};
}

// The last level at which some texel lies wholly between `first` and `end`. shaders/sampling.glsl finds those texels.
int lastCleanLevel(int first, int end, bool endsAtEdge, int inexactFrom) {
    int level = std::bit_width(static_cast<unsigned>(end - first));
    for (; level > 0; --level) {
        const int step = 1 << level, margin = level >= inexactFrom ? step : 0;
        const int low = first == 0 ? 0 : first + margin, high = endsAtEdge ? end + step - 1 : end - margin;
        if (high / step > (low + step - 1) / step) break;
    }
    return level;
}

int lastCleanLevel(const Span& span, int start, int size, const Storage& storage) {
    const bool endsAtEdge = span.end == start + size;
    if (span.first == start && endsAtEdge) return storage.levels;
    // An image of its own halves with rounding, after which a level's texels no longer line up with those above.
    const int inexactFrom = storage.own ? std::countr_zero(static_cast<unsigned>(size)) + 1 : storage.levels;
    return lastCleanLevel(span.first - start, span.end - start, endsAtEdge, inexactFrom);
}

}  // namespace

Stamp newStamp() {
    static Stamp last = 0;
    return ++last;
}

Paint paintOf(const Image& image, const Storage& storage, const UvRect& rect, bool uvOutside) {
    const Surface& surface = *image.surface;
    if (storage.kind != TextureKind::Image)
        fail("draw: {} has slices, which only a shader can read; pass it to shader:set for a {}", describe(surface),
             samplerTypeOf(storage.kind));
    const TextureOptions& options = surface.options;
    const double scaleX = double(storage.width) / surface.width, scaleY = double(storage.height) / surface.height;
    const Wrap wrapV = options.wrapV.value_or(options.wrap);
    const Span u =
        spanOf(storage.x + image.x * scaleX, image.width * scaleX, rect.u0, rect.u1, options.wrap, uvOutside);
    const Span v = spanOf(storage.y + image.y * scaleY, image.height * scaleY, rect.v0, rect.v1, wrapV, uvOutside);

    Paint paint;
    paint.uv = {float(u.offset), float(v.offset), float(u.scale), float(v.scale)};
    paint.region = {std::uint16_t(u.first), std::uint16_t(v.first), std::uint16_t(u.end), std::uint16_t(v.end)};
    paint.cutoff = options.cutout ? 32768 : 0;
    paint.emission = static_cast<float>(options.emission);

    int level = std::min({storage.levels - 1, lastCleanLevel(u, storage.x, storage.width, storage),
                          lastCleanLevel(v, storage.y, storage.height, storage)});
    const int bandRows = storage.height / options.rows;
    const bool spansBands = bandRows > 0 && (v.first - storage.y) % bandRows == 0 && v.end - v.first > bandRows;
    if (options.rows > 1 && spansBands && storage.height % options.rows == 0) paint.bandRows = bandRows;

    paint.info = (storage.own ? storage.key | paintOwn : storage.page) | level << paintLevelShift | paintTextured;
    if (options.filter == Filter::Nearest) paint.info |= paintNearest;
    if (options.premultiplied) paint.info |= paintPremultiplied;
    if (storage.isStraight) paint.info |= paintStraight;
    if (options.wrap == Wrap::Mirror) paint.info |= paintMirrorU;
    if (wrapV == Wrap::Mirror) paint.info |= paintMirrorV;
    if (u.repeats) paint.info |= paintRepeatU;
    if (v.repeats) paint.info |= paintRepeatV;
    const auto suitsSampler = [](const Span& span, int size) { return !span.repeats || span.end - span.first == size; };
    if (storage.own && (u.repeats || v.repeats) && !paint.bandRows && suitsSampler(u, storage.width) &&
        suitsSampler(v, storage.height))
        paint.info |= paintSamplerWraps;
    // Nothing pads a large tile's page, so its levels' texels count only if they lie wholly inside it.
    if (storage.isLargeTile) {
        paint.info |= paintLargeTile;
        return paint;
    }
    if (u.end == storage.x + storage.width) paint.info |= paintEndsRight;
    if (v.end == storage.y + storage.height) paint.info |= paintEndsBottom;
    return paint;
}

uint usesOf(const Paint& paint, const Surface& surface) {
    uint uses = useTexture;
    uses |= paint.info & paintOwn ? useOwnTexture : useAtlas;
    if (paint.info & paintLargeTile) uses |= paint.info & paintOwn ? useFullFilter : useLargeTiles;
    if (paint.info & paintNearest) uses |= useNearest;
    if (paint.info & paintSamplerWraps)
        uses |= useRepeats;
    else if (paint.info & (paintRepeatU | paintRepeatV) || paint.bandRows)
        uses |= useFullFilter | useManyTaps;
    if (paint.info >> paintLevelShift & 15) uses |= useMipmaps | useManyTaps;
    if (paint.emission != 0) uses |= useGlow;
    if (paint.cutoff) uses |= useCutout;
    if (!surface.opaque) uses |= useBlending;
    return uses;
}

const char* samplerTypeOf(TextureKind kind) {
    return std::array{"sampler2D", "sampler2DArray", "samplerCube", "sampler3D"}.at(std::size_t(kind));
}

std::string describe(const Surface& surface) {
    if (!surface.path.empty()) return fmt::format("the texture '{}'", surface.path);
    return fmt::format("the {}x{} {}", surface.width, surface.height, surface.isCanvas ? "canvas" : "texture");
}

const Image& requireLive(const char* call, const Image* image) {
    if (!image) fail("{}: the image is empty; get one from Assets", call);
    if (!image->surface->storage)
        fail("{}: {} was released; make it again, or release it later", call, describe(*image->surface));
    return *image;
}

}  // namespace corsac::draw
