#pragma once

// The values that a batch's spans give to a game's uniforms, bound as an array of value sets.

#include "passes/encoder.hpp"

namespace corsac::render {

// How many sets one draw call can read, for Variant::valueSets. It is 0 if the spans all have the shading's own values.
std::uint32_t valueSetCapacity(const Encoder& encoder, const draw::Shading* shading,
                               std::span<const draw::BatchSpan> spans);

// Binds the values of the first of `spans`, as many as fit, and gives that number. The first span's set is 0, and
// each later one has the next set if it `startsValueSet`.
std::size_t bindValueSets(Encoder& encoder, const draw::Shading& shading, std::span<const draw::BatchSpan> spans,
                          std::uint32_t capacity);

inline bool startsValueSet(std::span<const draw::BatchSpan> spans, std::size_t index) {
    return index > 0 && spans[index].firstByte != spans[index - 1].firstByte;
}

}  // namespace corsac::render
