#include "track/checks.hpp"
#include "track/profile.hpp"

#include <algorithm>

namespace corsac::track {

namespace {

double eased(Ease ease, double t) { return ease == Ease::Smooth ? t * t * (3 - 2 * t) : t; }

}  // namespace

Builder::Builder(const Options& options) : options_(completed("track.builder", options)) {}

Builder& Builder::straight(int blocks, const SectionOptions& options) {
    return add("builder:straight", blocks, options);
}

Builder& Builder::turn(int blocks, double curve, const SectionOptions& options) {
    return add("builder:turn", blocks, {curve, options.rise, options.ease, options.type});
}

Builder& Builder::hill(int blocks, double rise, const SectionOptions& options) {
    return add("builder:hill", blocks, {options.curve, rise, options.ease, options.type});
}

Builder& Builder::add(const char* call, int blocks, const SectionOptions& options) {
    if (blocks < 1) fail("{}: the section has {} blocks; pass 1 or more", call, blocks);
    if (blocks > maxBlocks - std::ssize(blocks_))
        fail("{}: {} more blocks take the track over its limit of {}; make it shorter", call, blocks, maxBlocks);
    requireWithin(call, "curve", options.curve, -options_.blockLength, options_.blockLength);
    requireWithin(call, "rise", options.rise, -maxSize - height_, maxSize - height_);
    const Bits type = options.type.value_or(Profile(options_.profile).typeFor(options.curve));
    checkType(call, type, options_.profile);

    lastSection_ = blocks_.size();
    for (int i = 0; i < blocks; ++i) {
        const double middle = (i + 0.5) / blocks, ramp = std::min(4 * std::min(middle, 1 - middle), 1.0);
        blocks_.push_back({.height = height_ + options.rise * eased(options.ease, double(i) / blocks),
                           .curve = options.curve * (options.ease == Ease::None ? 1 : eased(options.ease, ramp)),
                           .color = blocks_.size() % 2 ? stripe_ : color_,
                           .type = type});
    }
    height_ += options.rise;
    return *this;
}

Builder& Builder::setColor(const Color& color, const std::optional<Color>& stripe) {
    checkColor("builder:setColor", color);
    checkColor("builder:setColor", stripe.value_or(color));
    color_ = color, stripe_ = stripe.value_or(color);
    return *this;
}

Builder& Builder::force(Bits type, int skip, int count) {
    return change("builder:force", ~stripBits, type, skip, count);
}
Builder& Builder::put(Bits bits, int skip, int count) { return change("builder:put", ~Bits{0}, bits, skip, count); }

Builder& Builder::change(const char* call, Bits kept, Bits added, int skip, int count) {
    const std::span section = std::span(blocks_).subspan(lastSection_);
    if (section.empty()) fail("{}: there is no section to change; add one first", call);
    if (skip < 0 || count < 1 || std::int64_t{skip} + count > std::ssize(section))
        fail("{}: {} blocks after the first {} are not among the last section's {}; keep within it", call, count, skip,
             section.size());
    checkType(call, added, options_.profile);
    for (Block& block : section.subspan(skip, count)) block.type = (block.type & kept) | added;
    return *this;
}

Track Builder::build() const {
    if (blocks_.empty()) fail("builder:build: the track has no sections; add a straight, a turn or a hill");
    if (std::abs(height_) > 1e-6)
        fail("builder:build: the road ends {:g} {} its start, so it cannot loop; add a rise of {:g}", std::abs(height_),
             height_ > 0 ? "above" : "below", -height_);
    std::vector<Block> blocks = blocks_;
    blocks[0].type |= startLine;
    return Track(std::move(blocks), options_);
}

}  // namespace corsac::track
