#pragma once

struct lua_State;

namespace corsac::script {

// Loads the module "love.internal.direct": the busiest functions of c/love_graphics.h, through Lua's C API. They are
// for games that turn the JIT off, since the interpreter takes several times as long over a call through the FFI.
//
// Each takes the arguments of its C function, with pointers as cdata, and gives its result or 0. If an argument is not
// a number where one is wanted, it does nothing and gives nothing.
int openLoveDirect(lua_State* lua);

}  // namespace corsac::script
