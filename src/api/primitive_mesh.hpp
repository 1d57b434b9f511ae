#pragma once

#include "formats/model.hpp"

#include <corsac/mesh.hpp>

namespace corsac::api {

// Errors start with `call`. Safe on any thread.
Mesh meshOfPrimitive(const formats::ModelData::Primitive& primitive, const char* call);

}  // namespace corsac::api
