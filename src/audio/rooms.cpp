#include "audio/rooms.hpp"

namespace corsac::audio {

namespace {

// Twice the decay takes a tail down by 120 dB.
int tailOf(const Reverb& reverb) { return int((2 * reverb.decay + reverb.delay + 0.3) * sampleRate / blockFrames); }

}  // namespace

Source::Send Rooms::tune(Claim& claim, const std::optional<Reverb>& reverb) {
    if (!reverb) {
        claim.reset();
        return {};
    }
    Reverb shape = *reverb;
    shape.amount = 1;
    if (!claim || claim->reverb != shape) claim = claimFor(std::move(claim), shape);
    return {claim->reverberator, reverb->amount};
}

Rooms::Claim Rooms::claimFor(Claim held, const Reverb& shape) {
    const auto unlikeness = [&](const Claim& room) { return std::abs(std::log(room->reverb.decay / shape.decay)); };
    const auto same = std::ranges::find(rooms_, shape, [](const Claim& room) { return room->reverb; });
    if (same != rooms_.end()) return *same;
    // A room that has one user changes with it, which lets a game slide a reverb in every frame.
    if (held.use_count() != 2) {
        if (rooms_.size() < most) {
            held = rooms_.emplace_back(std::make_shared<Room>(Room{shape, std::make_shared<Reverberator>()}));
        } else {
            const auto free = std::ranges::find(rooms_, 1, &Claim::use_count);
            if (free == rooms_.end()) return *std::ranges::min_element(rooms_, {}, unlikeness);
            held = *free;
        }
    }
    held->reverb = shape;
    held->reverberator->set(shape);
    return held;
}

void Rooms::afterBlock() {
    std::erase_if(rooms_, [](const Claim& room) {
        room->idleBlocks = room.use_count() == 1 ? room->idleBlocks + 1 : 0;
        return room->idleBlocks > tailOf(room->reverb);
    });
}

int Rooms::tailBlocks() const {
    int longest = 0;
    for (const Claim& room : rooms_) longest = std::max(longest, tailOf(room->reverb));
    return longest;
}

}  // namespace corsac::audio
