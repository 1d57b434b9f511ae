#include "track/physics.hpp"

#include "track/checks.hpp"

#include <algorithm>

namespace corsac::track {

namespace {

constexpr double stepsPerSecond = 240;
constexpr double hoverStiffness = 500, hoverDamping = 30;
constexpr double rollRate = 12;

void checkCraft(const Craft& craft, std::size_t index) {
    const auto require = [&](const char* name, double value, double low, double high) {
        if (!(value >= low && value <= high))
            requireWithin(fmt::format("track:step: craft {} (counting from 1)", index + 1), name, value, low, high);
    };
    using Field = std::pair<const char*, double>;
    for (const auto& [name, value] : {Field{"across", craft.across},
                                      {"along", craft.along},
                                      {"lift", craft.lift},
                                      {"drift", craft.drift},
                                      {"speed", craft.speed},
                                      {"climb", craft.climb},
                                      {"roll", craft.roll},
                                      {"thrust", craft.thrust},
                                      {"steer", craft.steer}})
        require(name, value, -maxAlong, maxAlong);
    for (const auto& [name, value] : {Field{"width", craft.width},
                                      {"length", craft.length},
                                      {"height", craft.height},
                                      {"hover", craft.hover},
                                      {"drag", craft.drag},
                                      {"grip", craft.grip}})
        require(name, value, 0, maxSize);
    require("mass", craft.mass, 1e-6, maxAlong);
}

class Stepper {
public:
    Stepper(const Layout& layout, const StepOptions& options, double dt)
        : layout_(layout), options_(options), dt_(dt) {}

    void move(Craft& craft) const {
        const Profile::Band& band = layout_.profile.bandAt(craft.across);
        const auto [cosine, sine] = band.direction;
        const double blockLength = layout_.options.blockLength, slope = layout_.height(craft.along).slope;
        const double curvature = layout_.blockAt(craft.along).curve / (blockLength * blockLength);
        const double outwards = -options_.push * curvature * craft.speed * craft.speed;
        const double downhill = -options_.gravity * slope / std::sqrt(1 + slope * slope);

        craft.speed = (craft.speed + (craft.thrust + downhill) * dt_) / (1 + craft.drag * dt_);
        craft.drift =
            (craft.drift + (craft.steer + outwards * cosine - options_.gravity * sine) * dt_) / (1 + craft.grip * dt_);
        craft.roll += (band.roll - craft.roll) * rollRate * dt_;
        // The inside of a turn is the shorter way.
        craft.along += craft.speed * dt_ / std::max(1 - curvature * band.at(craft.across).x, 0.5);
        craft.across += craft.drift * dt_;
        // The road curves away under a craft at a crest, and up into it in a dip.
        craft.climb -= (layout_.height(craft.along).slope - slope) * craft.speed * cosine;
    }

    // Pushes two boxes apart the shortest way.
    void collide(Craft& a, Craft& b) const {
        const double across = b.across - a.across, acrossOverlap = (a.width + b.width) / 2 - std::abs(across);
        if (!a.solid || !b.solid || acrossOverlap <= 0 || b.lift >= a.lift + a.height || a.lift >= b.lift + b.height)
            return;
        const double along = layout_.gap(a.along, b.along), alongOverlap = (a.length + b.length) / 2 - std::abs(along);
        if (alongOverlap <= 0) return;

        const bool sideways = acrossOverlap < alongOverlap;
        const auto position = sideways ? &Craft::across : &Craft::along;
        const auto velocity = sideways ? &Craft::drift : &Craft::speed;
        const double towardsB = (sideways ? across : along) < 0 ? -1 : 1;
        const double change = std::max((a.*velocity - b.*velocity) * towardsB, 0.0) * (1 + options_.bounce);
        const auto push = [&](Craft& craft, double way, double share) {
            craft.*position += way * share * std::min(acrossOverlap, alongOverlap);
            craft.*velocity += way * share * change;
            craft.impact = std::max(craft.impact, share * change);
        };
        push(a, -towardsB, b.mass / (a.mass + b.mass));
        push(b, towardsB, a.mass / (a.mass + b.mass));
    }

    void keepBetweenEdges(Craft& craft) const {
        const auto [left, right] = layout_.edges(craft.along);
        const double middle = (left + right) / 2, room = std::max((right - left - craft.width) / 2, 0.0);
        if (std::abs(craft.across - middle) <= room) return;
        craft.edge = craft.across < middle ? -1 : 1;
        craft.across = middle + craft.edge * room;
        const double into = std::max(craft.drift * craft.edge, 0.0);
        craft.drift -= craft.edge * into * (1 + options_.bounce);
        craft.edgeImpact = std::max(craft.edgeImpact, into);
    }

    void hover(Craft& craft) const {
        const bool overRoad = craft.lift >= -craft.height && layout_.isRoad(craft.across, craft.along);
        craft.airborne = !overRoad || craft.lift > 2 * craft.hover + craft.height;
        const double spring = hoverStiffness * (craft.hover - craft.lift) - hoverDamping * craft.climb;
        craft.climb += (craft.airborne ? -options_.gravity : std::max(spring, -options_.gravity)) * dt_;
        craft.lift += craft.climb * dt_;
        if (overRoad && craft.lift < 0) craft.lift = 0, craft.climb = std::max(craft.climb, 0.0);
        if (!craft.airborne) craft.marks |= layout_.marksAt(craft.across, craft.along);
    }

private:
    const Layout& layout_;
    const StepOptions& options_;
    double dt_;
};

}  // namespace

void stepCrafts(const Layout& layout, std::span<Craft> crafts, double dt, const StepOptions& options) {
    constexpr const char* call = "track:step";
    requireWithin(call, "dt", dt, 0, 1);
    requireWithin(call, "gravity", options.gravity, 0, maxSize);
    requireWithin(call, "push", options.push, 0, 100);
    requireWithin(call, "bounce", options.bounce, 0, 1);
    if (crafts.size() > maxCrafts) fail("{}: there are {} craft; pass at most {}", call, crafts.size(), maxCrafts);
    for (std::size_t i = 0; i < crafts.size(); ++i) checkCraft(crafts[i], i);

    for (Craft& craft : crafts) craft.impact = craft.edgeImpact = craft.edge = craft.marks = 0;
    const int steps = int(std::ceil(dt * stepsPerSecond - 1e-9));
    const Stepper stepper(layout, options, dt / std::max(steps, 1));
    for (int step = 0; step < steps; ++step) {
        for (Craft& craft : crafts) stepper.move(craft);
        for (std::size_t a = 0; a < crafts.size(); ++a)
            for (std::size_t b = a + 1; b < crafts.size(); ++b) stepper.collide(crafts[a], crafts[b]);
        for (Craft& craft : crafts) {
            stepper.keepBetweenEdges(craft);
            stepper.hover(craft);
        }
    }
}

}  // namespace corsac::track
