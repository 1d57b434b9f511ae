#pragma once

// The whole C++ API.

#include <corsac/app.hpp>
#include <corsac/assets.hpp>
#include <corsac/audio.hpp>
#include <corsac/camera.hpp>
#include <corsac/command_line.hpp>
#include <corsac/draw.hpp>
#include <corsac/emitter.hpp>
#include <corsac/error.hpp>
#include <corsac/font.hpp>
#include <corsac/input.hpp>
#include <corsac/input_event.hpp>
#include <corsac/light_map.hpp>
#include <corsac/lighting.hpp>
#include <corsac/math.hpp>
#include <corsac/matrix.hpp>
#include <corsac/mesh.hpp>
#include <corsac/mist.hpp>
#include <corsac/model.hpp>
#include <corsac/noise.hpp>
#include <corsac/obj.hpp>
#include <corsac/pixels.hpp>
#include <corsac/png.hpp>
#include <corsac/ramp.hpp>
#include <corsac/random.hpp>
#include <corsac/shader.hpp>
#include <corsac/shapes.hpp>
#include <corsac/sky.hpp>
#include <corsac/storage.hpp>
#include <corsac/texture.hpp>
#include <corsac/track.hpp>
#include <corsac/value.hpp>
#include <corsac/vector.hpp>
#include <corsac/voxel.hpp>
#include <corsac/window.hpp>
