#include "track/checks.hpp"
#include "track/physics.hpp"
#include "track/view.hpp"

namespace corsac::track {

Track::Track(std::vector<Block> blocks, const Options& options)
    : layout_(std::make_shared<Layout>(std::move(blocks), options)) {}

std::span<const Block> Track::blocks() const { return layout_->blocks; }
const Options& Track::options() const { return layout_->options; }
double Track::length() const { return layout_->length; }

const Block& Track::blockAt(double along) const {
    requireAlong("track:blockAt", along);
    return layout_->blockAt(along);
}

Place Track::fold(double across, double along, double lift) const {
    requirePoint("track:fold", across, along, lift);
    return layout_->fold(across, along, lift);
}

Edges Track::edges(double along) const {
    requireAlong("track:edges", along);
    return layout_->edges(along);
}

bool Track::isRoad(double across, double along) const {
    requirePoint("track:isRoad", across, along, 0);
    return layout_->isRoad(across, along);
}

Bits Track::marksAt(double across, double along) const {
    requirePoint("track:marksAt", across, along, 0);
    return layout_->marksAt(across, along);
}

double Track::heading(double along) const {
    requireAlong("track:heading", along);
    return layout_->heading(along);
}

double Track::gap(double from, double to) const {
    requireWithin("track:gap", "from", from, -maxAlong, maxAlong);
    requireWithin("track:gap", "to", to, -maxAlong, maxAlong);
    return layout_->gap(from, to);
}

void Track::step(std::span<Craft> crafts, double dt, const StepOptions& options) const {
    stepCrafts(*layout_, crafts, dt, options);
}

View Track::view(const ViewOptions& options) const {
    requireWithin("track:view", "ahead", options.ahead, 1, maxViewBlocks);
    requireWithin("track:view", "behind", options.behind, 0, maxViewBlocks);
    return View(std::make_shared<ViewState>(layout_, options));
}

}  // namespace corsac::track
