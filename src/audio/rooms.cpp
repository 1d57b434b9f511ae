#include "audio/rooms.hpp"

namespace corsac::audio {

namespace {

// The seconds in which a tail falls by 120 dB.
double tailSeconds(const Reverb& reverb) { return 2 * reverb.decay + reverb.delay + 0.3; }

double tailSeconds(const Echo& echo) {
    const double laps = 1 + std::log(1e-6) / std::log(std::max(echo.feedback, 1e-6));
    return laps * (echo.delay + echo.secondDelay.value_or(echo.delay));
}

template <class Shape>
int tailOf(const Shape& shape) {
    return int(tailSeconds(shape) * sampleRate / blockFrames);
}

}  // namespace

template <class Shape>
Source::Send Rooms<Shape>::tune(Claim& claim, const std::optional<Shape>& wanted) {
    if (!wanted) {
        claim.reset();
        return {};
    }
    Shape shape = *wanted;
    shape.amount = 1;
    if (!claim || claim->shape != shape) claim = claimFor(std::move(claim), shape);
    return {claim->unit, {.all = wanted->amount}};
}

template <class Shape>
typename Rooms<Shape>::Claim Rooms<Shape>::claimFor(Claim held, const Shape& shape) {
    const auto unlikeness = [&](const Claim& room) {
        return std::abs(std::log(tailSeconds(room->shape) / tailSeconds(shape)));
    };
    const auto same = std::ranges::find(rooms_, shape, [](const Claim& room) { return room->shape; });
    if (same != rooms_.end()) return *same;
    // A room that has one user changes with it, which lets a game slide its settings in every frame.
    if (held.use_count() != 2) {
        if (rooms_.size() < most) {
            held = rooms_.emplace_back(std::make_shared<Room>(Room{shape, std::make_shared<EffectUnit>()}));
        } else {
            const auto free = std::ranges::find(rooms_, 1, &Claim::use_count);
            if (free == rooms_.end()) return *std::ranges::min_element(rooms_, {}, unlikeness);
            held = *free;
        }
    }
    held->shape = shape;
    held->unit->set(settingsOf(shape));
    return held;
}

template <class Shape>
void Rooms<Shape>::afterBlock() {
    std::erase_if(rooms_, [](const Claim& room) {
        room->idleBlocks = room.use_count() == 1 ? room->idleBlocks + 1 : 0;
        return room->idleBlocks > tailOf(room->shape);
    });
}

template <class Shape>
int Rooms<Shape>::tailBlocks() const {
    int longest = 0;
    for (const Claim& room : rooms_) longest = std::max(longest, tailOf(room->shape));
    return longest;
}

template class Rooms<Reverb>;
template class Rooms<Echo>;

Source::Send Destinations::along(const Route& route) const {
    const auto found = route.bus < 0 ? buses.end() : buses.find(route.bus);
    return found == buses.end() ? Source::Send{} : Source::Send{found->second, route.gains};
}

int Destinations::tailBlocks() const {
    return std::max({reverbs.tailBlocks(), echoes.tailBlocks(), buses.empty() ? 0 : tailOf(Reverb{.decay = 20})});
}

}  // namespace corsac::audio
