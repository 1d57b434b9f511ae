#include "track/layout.hpp"

#include "track/checks.hpp"

#include <algorithm>

namespace corsac::track {

Layout::Layout(std::vector<Block> given, const Options& chosen)
    : options(completed("track.new", chosen)), profile(options.profile), blocks(std::move(given)),
      length(options.blockLength * double(blocks.size())) {
    const std::size_t count = blocks.size();
    if (count < 1 || count > maxBlocks) fail("track.new: there are {} blocks; pass 1 to {}", count, maxBlocks);
    bends_.emplace_back();
    for (const Block& block : blocks) {
        const std::string call = fmt::format("track.new: block {} (counting from 1)", bends_.size());
        requireWithin(call, "height", block.height, -maxSize, maxSize);
        requireWithin(call, "curve", block.curve, -options.blockLength, options.blockLength);
        checkColor(call, block.color);
        checkType(call, block.type, options.profile);
        const auto [rate, offset] = bends_.back();
        bends_.push_back({rate + block.curve, offset + rate + block.curve / 2});
        edges_.push_back(profile.edgesOf(block.type));
    }

    // Each block keeps all of its own strips, so a wall tapers away over the blocks that lack it.
    const auto widen = [](Edges& edges, const Edges& other, double less) {
        edges = {std::min(edges.left, other.left + less), std::max(edges.right, other.right - less)};
    };
    for (std::size_t i = 0; i < count; ++i) widen(edges_[after(i)], profile.edgesOf(blocks[i].type), 0);
    for (std::size_t i = 0; i < 2 * count; ++i) widen(edges_[after(i)], edges_[i % count], options.taper);
    for (std::size_t i = 2 * count; i-- > 0;) widen(edges_[i % count], edges_[after(i)], options.taper);
}

Layout::Location Layout::locate(double along) const {
    const double lap = std::floor(along / length);
    const double inLap = std::clamp((along - lap * length) / options.blockLength, 0.0, double(blocks.size()));
    const std::size_t block = std::min(std::size_t(inLap), blocks.size() - 1);
    return {lap, block, inLap - double(block)};
}

Layout::Sloped Layout::height(double along) const {
    const auto [lap, block, t] = locate(along);
    const double before = blocks[after(block, blocks.size() - 1)].height, start = blocks[block].height,
                 end = blocks[after(block)].height, beyond = blocks[after(block, 2)].height;
    // The harmonic mean of two slopes never overshoots, so a level block stays level beside a hill.
    const auto mean = [](double a, double b) { return a * b > 0 ? 2 * a * b / (a + b) : 0; };
    const double rise = end - start, first = mean(start - before, rise), last = mean(rise, beyond - end);
    const double square = 3 * rise - 2 * first - last, cube = first + last - 2 * rise;
    return {start + t * (first + t * (square + t * cube)),
            (first + t * (2 * square + t * 3 * cube)) / options.blockLength};
}

Edges Layout::edges(double along) const {
    const auto [lap, block, t] = locate(along);
    const Edges &start = edges_[block], &end = edges_[after(block)];
    return {std::lerp(start.left, end.left, t), std::lerp(start.right, end.right, t)};
}

bool Layout::hasBand(const Block& block, const Profile::Band& band) const {
    if (block.type & band.bit) return true;
    if (!(block.type & stripBits)) return false;
    const Edges own = profile.edgesOf(block.type);
    return band.to <= own.left || band.from >= own.right;
}

bool Layout::isRoad(double across, double along) const {
    const auto [left, right] = edges(along);
    return across >= left && across <= right && hasBand(blockAt(along), profile.bandAt(across));
}

Bits Layout::marksAt(double across, double along) const {
    Bits bits = blockAt(along).type & ~stripBits;
    for (const Mark& mark : options.marks)
        if (across < mark.from || across > mark.to) bits &= ~mark.bit;
    return bits;
}

Place Layout::fold(double across, double along, double lift) const {
    const Vec2 section = profile.fold(across, lift);
    const auto [y, slope] = height(along);
    return {{section.x, section.y + y, -along}, profile.bandAt(across).roll, std::atan(slope)};
}

double Layout::gap(double from, double to) const { return std::remainder(to - from, length); }

Layout::Bend Layout::bend(double along) const {
    const auto [laps, block, t] = locate(along);
    const Bend &start = bends_[block], &lap = bends_.back();
    const double curve = blocks[block].curve;
    const double sinceMiddle = (laps - 1) / 2 * double(blocks.size()) + double(block) + t;
    return {laps * lap.rate + start.rate + curve * t,
            laps * (lap.offset + lap.rate * sinceMiddle) + start.offset + t * (start.rate + t * curve / 2)};
}

double Layout::heading(double along) const { return bend(along).rate / options.blockLength; }

Layout::Sloped Layout::offset(double from, double along) const {
    // The sums grow with the square of the distance, so they are taken in the first lap.
    const double laps = std::floor(from / length) * length;
    const Bend eye = bend(from - laps), there = bend(along - laps);
    return {there.offset - eye.offset - eye.rate * (along - from) / options.blockLength,
            (there.rate - eye.rate) / options.blockLength};
}

}  // namespace corsac::track
