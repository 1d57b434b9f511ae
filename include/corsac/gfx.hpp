#pragma once

// The general graphics layer, as plain data: see docs/gfx.md.

#include <corsac/gfx/draw_call.hpp>
#include <corsac/gfx/program.hpp>
#include <corsac/gfx/resources.hpp>
