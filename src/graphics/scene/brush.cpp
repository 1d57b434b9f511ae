#include "scene/brush.hpp"

#include "base/parallel.hpp"

#include <corsac/random.hpp>

#include <glm/gtc/noise.hpp>

#include <algorithm>

namespace corsac::render {

namespace {

// Half an ellipse that stands on the edge, in shares of the texture.
struct Stroke {
    double middle, halfWidth, length, slant;
};

std::vector<Stroke> makeStrokes() {
    constexpr int count = 13;
    math::Random random(11);
    std::vector<Stroke> strokes;
    for (int i = 0; i < count; ++i) {
        // Long thin strokes stand among short broad ones.
        const double length = i % 3 == 1 ? random.number(0.75, 0.98) : random.number(0.3, 0.68);
        strokes.push_back({(i + random.number(-0.3, 0.3)) / count, random.number(0.045, 0.075) - 0.018 * length, length,
                           random.number(-0.03, 0.03)});
    }
    return strokes;
}

float profileAt(const std::vector<Stroke>& strokes, double along, double out) {
    double inside = 0.1 - out;
    for (const auto& [middle, halfWidth, length, slant] : strokes) {
        const double across = std::remainder(along - middle - slant * out, 1.0) / halfWidth, up = out / length;
        inside = std::max(inside, (1 - std::sqrt(across * across + up * up)) * length);
    }
    return float(0.5 + inside);
}

float noiseAt(glm::vec2 at, glm::vec2 repeats, int octaves) {
    float sum = 0.5F, weight = 0.42F;
    for (int octave = 0; octave < octaves; ++octave, repeats *= 2, weight *= 0.48F)
        sum += weight * glm::perlin(at * repeats + float(octave) * glm::vec2(0.37F, 0.61F), repeats);
    return sum;
}

}  // namespace

std::vector<std::array<float, 3>> makeBrush() {
    const std::vector<Stroke> strokes = makeStrokes();
    std::vector<std::array<float, 3>> texels(std::size_t{brushSize} * brushSize);
    parallelFor(texels.size(), 4096, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            const std::size_t row = i / brushSize, column = i % brushSize;
            const glm::vec2 at = (glm::vec2(column, row) + 0.5F) / float(brushSize);
            texels[i] = {profileAt(strokes, at.x, at.y), noiseAt(at, {6, 6}, 4), noiseAt(at, {5, 14}, 3)};
        }
    });
    return texels;
}

}  // namespace corsac::render
