// Post-processing, the look-up tables that it grades with, and distortion.

#include "frame/post.hpp"
#include "api/assets_impl.hpp"
#include "api/reload.hpp"
#include "formats/cube.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>

namespace corsac {

namespace {

using formats::Cube;

std::uint64_t toTexel(const Cube::Rgb& color) {
    constexpr float largestHalf = 65504;
    return glm::packHalf4x16(glm::clamp(glm::vec4(color[0], color[1], color[2], 1), -largestHalf, largestHalf));
}

Cube::Rgb lookUp(const Cube::Table& curves, double input) {
    Cube::Rgb output{};
    for (int i = 0; i < 3; ++i) {
        const double share = (input - curves.low[i]) / (double(curves.high[i]) - curves.low[i]);
        const double at = std::clamp(share, 0.0, 1.0) * (curves.size - 1);
        const int below = std::min(int(at), curves.size - 2);
        output[i] = std::lerp(curves.entries[below][i], curves.entries[below + 1][i], float(at - below));
    }
    return output;
}

std::shared_ptr<const draw::ColorTable> tableOf(const Cube& cube) {
    auto table = std::make_shared<draw::ColorTable>();
    for (int i = 0; cube.curves.size && i < draw::ColorTable::curveSize; ++i)
        table->curves.push_back(toTexel(lookUp(cube.curves, i / (draw::ColorTable::curveSize - 1.0))));
    table->lattice.resize(cube.lattice.entries.size());
    std::ranges::transform(cube.lattice.entries, table->lattice.begin(), toTexel);
    table->latticeSize = cube.lattice.size;
    table->latticeLow = cube.lattice.low;
    table->latticeHigh = cube.lattice.high;
    return table;
}

}  // namespace

Lut::operator bool() const { return state_ && state_->table; }

void Lut::release() {
    if (state_) state_->table.reset();
}

Lut Assets::lut(const std::string& path) {
    if (const auto found = impl_->luts.find(path); found != impl_->luts.end() && found->second) return found->second;
    const auto load = [path] {
        return tableOf(formats::parseCube(readAsset("look-up table", path), "assets:lut: " + path));
    };
    const Lut lut(std::make_shared<Lut::State>(Lut::State{load(), path}));
    api::followLut(lut, impl_->owner, load);
    return impl_->luts[path] = lut;
}

void Draw::setPost(const Post& post) { impl_->frameRecorder("draw:setPost").post.setPost(post); }
void Draw::clearPost() { impl_->frameRecorder("draw:clearPost").post.clearPost(); }
void Draw::beginDistortion() { impl_->frameRecorder("draw:beginDistortion").post.beginDistortion(); }
void Draw::endDistortion() { impl_->frameRecorder("draw:endDistortion").post.endDistortion(); }

void Draw::shockWave(double x, double y, double z, double radius, double width, double strength) {
    impl_->frameRecorder("draw:shockWave").post.shockWave({x, y, z}, radius, width, strength);
}

void Draw::heatHaze(double x, double y, double z, double size, double time, double strength) {
    impl_->frameRecorder("draw:heatHaze").post.heatHaze({x, y, z}, size, time, strength);
}

}  // namespace corsac
