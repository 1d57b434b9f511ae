#pragma once

#include "frame/retained/chunks.hpp"

namespace corsac::retained {

// A closed frame that holds one recording.
struct Recorded {
    const draw::Frame& frame;
    std::span<const draw::Quad> quads;
    const Paints& paints;
    std::span<const Shader> shaders;    // for each of its shadings
    std::span<const uint> batchOfCall;  // for each of the part's calls, the batch that was open when it began
    uint quadsInSpan;
};

// Gives the part its stretches, spans, boxes and chunks.
void divide(const Recorded& recorded, KindLibrary& library, Part& part);

}  // namespace corsac::retained
