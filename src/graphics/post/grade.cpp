#include "post/grade.hpp"

#include "frame/numbers.hpp"
#include "scene/scene.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::render {

Grade::Grade(const draw::ScenePost& post, bool physical) {
    const Post& options = post.options;
    if (options.hdr) uses |= draw::postFloat;
    if (physical) uses |= draw::postFloat | draw::postLinear;
    uniforms.distortionScale = float(options.distortion);
    if (options.bloom) {
        uses |= draw::postBloom;
        uniforms.bloomIntensity = float(options.bloom->intensity * (physical ? std::exp2(options.exposure / 2.2) : 1));
    }
    addCorrection(options, physical ? post.physicalToneMap : options.toneMap.value_or(ToneMap::None), physical);
    if (post.table) addTable(*post.table);
    uniforms.lutIntensity = float(options.lutIntensity);
    if (const auto& vignette = options.vignette) {
        uses |= draw::postVignette;
        uniforms.vignetteColor = toFloats(vignette->color);
        uniforms.vignetteIntensity = float(vignette->intensity);
        uniforms.vignetteRadius = float(vignette->radius);
        uniforms.vignettePerUnit = float(1 / std::max(vignette->softness, 1e-6));
    }
    for (const Color& color : options.palette)
        uniforms.palette[uniforms.paletteSize++] = {draw::packColor(color.r, color.g, color.b, 1)};
    if (!options.palette.empty()) uses |= options.dither > 0 ? draw::postPalette | draw::postDither : draw::postPalette;
    if (options.palette.size() <= draw::postFewColors) uses |= options.palette.size() << draw::postColorsShift;
    uniforms.dither = float(options.dither);
}

void Grade::addCorrection(const Post& options, ToneMap toneMap, bool physical) {
    if (toneMap == ToneMap::Neutral) uses |= draw::postNeutral;
    if (toneMap == ToneMap::Soft) uses |= draw::postSoft;
    if (toneMap == ToneMap::Reinhard) uses |= draw::postReinhard;
    if (toneMap == ToneMap::Filmic) uses |= draw::postFilmic;
    uniforms.exposure = float(std::exp2(options.exposure));

    // Contrast, saturation, lift and gain are all affine, so one matrix does them.
    constexpr Float3 luma{0.2126F, 0.7152F, 0.0722F};
    const Float3 lift = toFloats(options.lift), gain = toFloats(options.gain), gamma = toFloats(options.gamma);
    const double slope = options.contrast * (toneMap == ToneMap::None && !physical ? uniforms.exposure : 1);
    for (std::size_t row = 0; row < 3; ++row) {
        const double range = gain[row] - lift[row];
        for (std::size_t column = 0; column < 3; ++column)
            uniforms.rows[row][column] =
                float(range * slope * std::lerp(double(luma[column]), row == column ? 1.0 : 0.0, options.saturation));
        uniforms.rows[row][3] = float(lift[row] + range * (1 - options.contrast) / 2);
        uniforms.inverseGamma[row] = 1 / gamma[row];
    }
    if (uniforms.rows != draw::Matrix3x4{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}) uses |= draw::postMatrix;
    if (gamma != Float3{1, 1, 1}) uses |= draw::postGamma;
}

void Grade::addTable(const draw::ColorTable& table) {
    if (!table.curves.empty()) uses |= draw::postCurves;
    if (table.lattice.empty()) return;
    uses |= draw::postLattice;
    uniforms.latticeSize = float(table.latticeSize);
    for (std::size_t i = 0; i < 3; ++i) {
        uniforms.latticeScale[i] = float(table.latticeSize - 1) / (table.latticeHigh[i] - table.latticeLow[i]);
        uniforms.latticeShift[i] = -table.latticeLow[i] * uniforms.latticeScale[i];
    }
}

}  // namespace corsac::render
