#pragma once

#include "audio/openal.hpp"

#include <corsac/audio.hpp>

#include <map>
#include <vector>

namespace corsac::audio {

// The units that make a Reverb or an Echo. A reverb costs about what 15 voices do, so voices and groups with the same
// settings share one.
template <class Shape>
class Rooms {
public:
    static constexpr std::size_t most = 16;

    struct Room {
        Shape shape;  // with an amount of 1
        std::shared_ptr<EffectUnit> unit;
        int idleBlocks = 0;
    };
    // What a voice or a group holds.
    using Claim = std::shared_ptr<Room>;

    // Makes `claim` one on a room with those settings, or on none, and gives what to send to it.
    Source::Send tune(Claim& claim, const std::optional<Shape>& wanted);
    // Closes the rooms that nothing holds and that have fallen silent.
    void afterBlock();
    // The blocks in which the longest tail dies away.
    int tailBlocks() const;

private:
    Claim claimFor(Claim held, const Shape& shape);

    std::vector<Claim> rooms_;
};

// All that voices can send their sound to.
struct Destinations {
    Rooms<Reverb> reverbs;
    Rooms<Echo> echoes;
    std::map<int, std::shared_ptr<EffectUnit>> buses;  // for emitters

    Source::Send along(const Route& route) const;
    int tailBlocks() const;
};

}  // namespace corsac::audio
