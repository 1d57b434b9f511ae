#include "frame/cutout_levels.hpp"

#include "frame/lanes.hpp"

#include <bit>
#include <cmath>
#include <optional>

namespace corsac::draw {

namespace {

// A level is left as it is if its coverage is off by less than this share.
constexpr float coverageTolerance = 0.08F;
constexpr int mostProbes = 8192;

// One axis of a rectangle in a level.
struct LevelSpan {
    int first, count, whole;
};

// The texels of the next level that lie wholly over `span`, and how many of its texels each is wide.
std::pair<LevelSpan, double> halved(LevelSpan span, bool stretches) {
    const int whole = stretches ? std::max(span.whole / 2, 1) : (span.whole + 1) / 2, end = span.first + span.count;
    const double scale = stretches ? double(span.whole) / whole : 2;
    const int first = static_cast<int>(std::ceil(span.first / scale));
    return {{first, (end == span.whole ? whole : static_cast<int>(end / scale)) - first, whole}, scale};
}

// `x` and `y` count texels from the middle of the first.
template <class TexelAt>
auto filtered(const TexelAt& at, int width, int height, float x, float y) {
    x = std::clamp<float>(x, 0, float(width - 1)), y = std::clamp<float>(y, 0, float(height - 1));
    const int left = int(x), top = int(y), right = std::min(left + 1, width - 1),
              bottom = std::min(top + 1, height - 1);
    const float across = x - float(left), down = y - float(top);
    return (at(left, top) * (1 - across) + at(right, top) * across) * (1 - down) +
           (at(left, bottom) * (1 - across) + at(right, bottom) * across) * down;
}

// The R2 sequence, which spreads evenly and falls in step with no pattern.
constexpr double spreadX = 0.7548776662466927, spreadY = 0.5698402909980532;
float fractionOf(double number) { return static_cast<float>(number - std::floor(number)); }

// The share of a rectangle in which filtered alpha reaches the cutoff.
template <class AlphaAt>
float coverageOf(const AlphaAt& at, int width, int height, float cutoff) {
    const int probes = static_cast<int>(std::min<std::int64_t>(std::int64_t{8} * width * height, mostProbes));
    int passed = 0;
    for (int i = 0; i < probes; ++i) {
        const float x = fractionOf(0.5 + i * spreadX) * float(width), y = fractionOf(0.5 + i * spreadY) * float(height);
        passed += filtered(at, width, height, x - 0.5F, y - 0.5F) >= cutoff ? 1 : 0;
    }
    return float(passed) / float(probes);
}

// Moves the alpha `threshold` to the cutoff. What is above rises more steeply, so that leaves stay as solid as they
// were.
struct AlphaCurve {
    float cutoff, solid, threshold;
    float dither;  // tells apart texels that are all alike, as those of a fine net become

    float operator()(float alpha, int x, int y) const {
        const float share = alpha * (1 + dither * (fractionOf(x * spreadX + y * spreadY) - 0.5F)) / threshold;
        return std::min(cutoff * (share < 1 ? share : 1 + 3 * (share - 1)), std::max(alpha, solid));
    }
};

class LevelMaker {
public:
    LevelMaker(const CutoutSource& source, float cutoff)
        : source_(source),
          cutoff_(cutoff), across_{source.x, source.width, source.wholeWidth}, down_{source.y, source.height,
                                                                                     source.wholeHeight} {}

    std::vector<LevelTexels> make() && {
        std::uint64_t count = 0, sum = 0;
        const std::size_t size = std::size_t{4} * source_.width * source_.height;
        for (std::size_t i = 3; i < size; i += 4)
            if (float(source_.rgba[i]) >= cutoff_ * 255) ++count, sum += source_.rgba[i];
        if (count == 0 || count == size / 4) return {};
        coverage_ = float(count) / (float(size) / 4);
        solid_ = float(sum) / float(count) / 255;

        std::vector<LevelTexels> levels;
        for (int level = 1; level <= lastCutoutLevel(source_.wholeWidth, source_.wholeHeight); ++level) {
            const bool any = level == 1 ? halve([&](int x, int y) { return sourceAt(x, y); })
                                        : halve([&](int x, int y) { return texelAt(x, y); });
            if (!any) break;
            if (const std::optional<AlphaCurve> curve = findCurve()) levels.push_back(adjusted(level, *curve));
        }
        return levels;
    }

private:
    Floats sourceAt(int x, int y) const {
        const std::uint8_t* bytes = source_.rgba + 4 * (std::size_t(y) * source_.width + x);
        const float alpha = float(bytes[3]) / 255, scale = (source_.premultiplied ? 1 : alpha) / 255;
        return Floats{float(bytes[0]) * scale, float(bytes[1]) * scale, float(bytes[2]) * scale, alpha};
    }
    Floats texelAt(int x, int y) const { return texels_[std::size_t(y) * across_.count + x]; }

    // As the GPU does. Gives false if no texel is left.
    template <class TexelAt>
    bool halve(const TexelAt& at) {
        const auto [across, scaleX] = halved(across_, source_.stretches);
        const auto [down, scaleY] = halved(down_, source_.stretches);
        if (across.count <= 0 || down.count <= 0) return false;
        std::vector<Floats> next;
        next.reserve(std::size_t(across.count) * down.count);
        for (int y = down.first; y < down.first + down.count; ++y)
            for (int x = across.first; x < across.first + across.count; ++x)
                next.push_back(filtered(at, across_.count, down_.count, float((x + 0.5) * scaleX - 0.5 - across_.first),
                                        float((y + 0.5) * scaleY - 0.5 - down_.first)));
        texels_ = std::move(next), across_ = across, down_ = down;
        return true;
    }

    template <class Curve>
    float errorWith(const Curve& curve) const {
        const auto alphaAt = [&](int x, int y) { return curve(texelAt(x, y)[3], x, y); };
        return coverageOf(alphaAt, across_.count, down_.count, cutoff_) - coverage_;
    }

    // Nothing if none is needed.
    std::optional<AlphaCurve> findCurve() const {
        const float enough = coverageTolerance * std::min(coverage_, 1 - coverage_);
        float least = std::abs(errorWith([](float alpha, int, int) { return alpha; }));
        std::optional<AlphaCurve> best;
        for (const float dither : {0.0F, 0.8F}) {
            // By bisection of the logarithm, since the threshold for a thin net is close to zero.
            float low = 1.0F / 1024, high = 2;
            for (int step = 0; step < 12 && least > (best ? enough / 4 : enough); ++step) {
                const AlphaCurve curve{cutoff_, solid_, std::sqrt(low * high), dither};
                const float error = errorWith(curve);
                (error > 0 ? low : high) = curve.threshold;
                if (std::abs(error) < least) least = std::abs(error), best = curve;
            }
            if (least <= enough) break;
        }
        return best;
    }

    LevelTexels adjusted(int level, const AlphaCurve& curve) const {
        LevelTexels made{level,         across_.first, down_.first,
                         across_.count, down_.count,   std::vector<std::uint8_t>(4 * texels_.size())};
        std::uint8_t* out = made.rgba.data();
        for (int y = 0; y < down_.count; ++y)
            for (int x = 0; x < across_.count; ++x, out += 4) {
                const Floats texel = texelAt(x, y);
                const float scale = texel[3] > 0 ? curve(texel[3], x, y) / texel[3] : 1;
                const std::uint32_t bytes = bytesOf(__builtin_convertvector(texel * (scale * 255) + 0.5F, Ints));
                std::memcpy(out, &bytes, 4);
            }
        return made;
    }

    const CutoutSource& source_;
    float cutoff_;
    float coverage_ = 0, solid_ = 0;  // the share of the source that passes, and the mean alpha of that
    LevelSpan across_, down_;
    std::vector<Floats> texels_;  // of the current level, plainly averaged
};

}  // namespace

int lastCutoutLevel(int width, int height) {
    return std::max(static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(width, height)))) - 3, 0);
}

std::vector<LevelTexels> makeCutoutLevels(const CutoutSource& source, float cutoff) {
    return LevelMaker(source, cutoff).make();
}

}  // namespace corsac::draw
