#pragma once

#include "audio/openal.hpp"

#include <corsac/audio.hpp>

#include <vector>

namespace corsac::audio {

// The reverberators. Each costs about what 15 voices do, so voices and groups with the same reverb share one.
class Rooms {
public:
    static constexpr std::size_t most = 16;

    struct Room {
        Reverb reverb;  // with an amount of 1
        std::shared_ptr<Reverberator> reverberator;
        int idleBlocks = 0;
    };
    // What a voice or a group holds.
    using Claim = std::shared_ptr<Room>;

    // Makes `claim` one on a room with that reverb, or on none, and gives what to send to it.
    Source::Send tune(Claim& claim, const std::optional<Reverb>& reverb);
    // Closes the rooms that nothing holds and that have fallen silent.
    void afterBlock();
    // The blocks in which the longest tail dies away.
    int tailBlocks() const;

private:
    Claim claimFor(Claim held, const Reverb& shape);

    std::vector<Claim> rooms_;
};

}  // namespace corsac::audio
