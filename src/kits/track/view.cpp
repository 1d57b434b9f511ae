#include "track/view.hpp"

#include "track/checks.hpp"

#include <corsac/draw.hpp>

namespace corsac::track {

namespace {

bool inReach(const ViewState& view, double along) {
    const double blocks = (along - view.along) / view.layout->options.blockLength;
    return blocks >= -view.options.behind && blocks <= view.options.ahead;
}

double nearestLap(const ViewState& view, double along) {
    if (inReach(view, along)) return along;
    const double middle =
        view.along + (view.options.ahead - view.options.behind) * view.layout->options.blockLength / 2;
    return middle + view.layout->gap(middle, along);
}

Place folded(const char* call, const ViewState& view, double across, double along, double lift) {
    requirePoint(call, across, along, lift);
    along = nearestLap(view, along);
    Place place = view.layout->fold(across, along, lift);
    const auto [offset, slope] = view.layout->offset(view.along, along);
    place.position.x += offset;
    place.yaw = -std::atan(slope);
    return place;
}

const RoadMesher& meshed(ViewState& view) {
    if (view.meshedAt != view.along) view.road.build(*view.layout, view.along, view.options);
    view.meshedAt = view.along;
    return view.road;
}

}  // namespace

void View::moveTo(double along) {
    requireAlong("view:moveTo", along);
    data_->along = along;
}

double View::along() const { return data_->along; }

double View::offset(double along) const {
    requireAlong("view:offset", along);
    return data_->layout->offset(data_->along, nearestLap(*data_, along)).value;
}

bool View::sees(double along) const {
    requireAlong("view:sees", along);
    return inReach(*data_, nearestLap(*data_, along));
}

Place View::fold(double across, double along, double lift) const {
    return folded("view:fold", *data_, across, along, lift);
}

void View::place(Draw& draw, double across, double along, double lift, std::optional<double> roll) const {
    const Place at = folded("view:place", *data_, across, along, lift);
    requireWithin("view:place", "roll", roll.value_or(0), -maxAlong, maxAlong);
    draw.translate(at.position.x, at.position.y, at.position.z);
    draw.rotate(at.yaw, 0, 1, 0);
    draw.rotate(at.pitch, 1, 0, 0);
    draw.rotate(roll.value_or(at.roll), 0, 0, 1);
}

void View::draw(Draw& draw) const {
    drawRoad(draw);
    drawMarks(draw);
}

void View::drawRoad(Draw& draw) const {
    const RoadMesher& road = meshed(*data_);
    for (const RoadMesher::Tier& tier : road.tiers)
        draw.meshRange(tier.mesh, 0, tier.roadIndices, 0, road.anchor.y, road.anchor.z);
}

void View::drawMarks(Draw& draw, Bits bits) const {
    const RoadMesher& road = meshed(*data_);
    for (const RoadMesher::Tier& tier : road.tiers)
        for (const auto& [bit, first, count] : tier.marks)
            if (bit & bits) draw.meshRange(tier.mesh, first, count, 0, road.anchor.y, road.anchor.z);
}

}  // namespace corsac::track
