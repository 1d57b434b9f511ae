#pragma once

#include <optional>

namespace corsac {

/// Evens out loud and quiet passages.
struct Compressor {
    double threshold = -18;  ///< decibels, -60 to 0, above which it turns the sound down
    double ratio = 4;        ///< 1 to 100: this many decibels above the threshold become one
    double attack = 0.005;   ///< seconds in which it responds, up to 1
    double release = 0.1;    ///< seconds in which it lets go, up to 5
    double gain = 0;         ///< decibels added afterwards, -24 to 24
};

/// Rounds off the peaks of the wave, as an overdriven amplifier does.
struct Distortion {
    double amount = 1;  ///< 0 to 1: the share of the sound that is distorted
    double drive = 10;  ///< 1 to 100: how hard
};

/// Multiplies the sound by a sine wave, which makes a robot's voice, or below 20 Hz a tremolo.
struct RingModulator {
    double amount = 1;      ///< 0 to 1
    double frequency = 50;  ///< hertz, up to 8,000
};

/// Gains are in decibels, from -24 to 24, and frequencies in hertz, from 10 to 24,000.
struct Equalizer {
    double low = 0, middle = 0, high = 0;
    double lowFrequency = 250, middleFrequency = 1000, highFrequency = 4000;
    double middleWidth = 2;  ///< octaves, 0.1 to 4
};

/// Adds a copy whose delay wavers, so that one sounds like several.
struct Chorus {
    double amount = 0.5;  ///< 0 to 1: the copy's share
    double delay = 0.02;  ///< seconds, 0.0001 to 0.05
    double depth = 0.15;  ///< 0 to 1: by what share of that the delay wavers
    double rate = 1;      ///< hertz, up to 20
    double feedback = 0;  ///< -0.9 to 0.9: how much of the copy is delayed again
};

/// A chorus with a delay so short that it sweeps through the sound, as a passing jet does.
struct Flanger {
    double amount = 0.5, delay = 0.002, depth = 0.8, rate = 0.25, feedback = 0.5;
};

/// Two echoes, one after the other, which then repeat.
struct Echo {
    double amount = 0.5;                ///< 0 to 1: how loud they are beside the sound itself
    double delay = 0.2;                 ///< seconds to the first, 0.001 to 0.2
    std::optional<double> secondDelay;  ///< seconds from that to the second, up to 0.4; `delay` if left out
    double feedback = 0.3;              ///< 0 to 0.9: how loud each pair is beside the one before
    double damping = 0.3;               ///< 0 to 0.99: how much treble each pair loses
    double spread = 0.5;                ///< 0 to 1: how far the two are to the left and the right
    friend bool operator==(const Echo&, const Echo&) = default;
};

/// Those that are given work in this order, each on the result of the last.
struct AudioEffects {
    std::optional<Compressor> compressor;
    std::optional<Distortion> distortion;
    std::optional<RingModulator> ringModulator;
    std::optional<Equalizer> equalizer;
    std::optional<Chorus> chorus;
    std::optional<Flanger> flanger;
    std::optional<Echo> echo;
};

}  // namespace corsac
