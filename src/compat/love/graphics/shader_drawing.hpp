#pragma once

#include "love/graphics/schedule.hpp"

namespace corsac::love {

// What the painter keeps with a game's shader.
//
// Its values start as a plain uniform block, of which each change needs a call and a binding. If they change often, the
// program is replaced by one that reads an array of *sets* of values, and each quad or call names its own. That is not
// done from the start, since indexing slows a heavy pixel stage.
struct ShaderDrawing {
    explicit ShaderDrawing(const ShaderBase& shader);

    // Puts the shader's present values where the GPU reads them, unless they are there.
    void writeValues(Schedule& schedule, const ShaderBase& shader, bool isInBatch);
    bool hasRoomForValues() const { return setsUsed < capacity; }
    std::uint32_t lastSet() const { return setsUsed - 1; }

    gfx::Program source;  // the shader's own, which live reload may replace
    gfx::Program program;
    const gfx::Slot* mainTexture = nullptr;  // in `source`, if it reads one
    std::shared_ptr<const Geometry> quadGeometry;

    gfx::Bindings textures;
    gfx::Stamp texturesStamp = 0;

    gfx::Bindings values;
    gfx::Slice sets;
    std::uint32_t setBytes = 0, capacity = 1, setsUsed = 1;
    bool valuesAreStale = true;
    gfx::Stamp recording = 0;
    int changes = 0;  // in that recording, by what they cost

private:
    void useArrayOfSets(const gfx::DeviceInfo& device);
};

}  // namespace corsac::love
