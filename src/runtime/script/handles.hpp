#pragma once

// The C++ objects behind the opaque pointers of c/draw.h.

#include "recorder/recorder.hpp"
#include "script/boundary.hpp"

#include <corsac/draw.hpp>

extern "C" {
#include "script/c/math.h"

#include "script/c/draw.h"
}

namespace corsac::script {

inline Draw& get(corsac_draw* draw) { return *reinterpret_cast<Draw*>(draw); }
inline Image& get(corsac_image* image) { return *reinterpret_cast<Image*>(image); }
inline Mesh& get(corsac_mesh* mesh) { return *reinterpret_cast<Mesh*>(mesh); }

// Calls made for each object go straight to the recorder, whose methods for them are inline.
inline draw::Recorder& recorder(corsac_draw* draw) { return get(draw).recorder(); }

}  // namespace corsac::script
