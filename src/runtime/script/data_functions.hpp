#pragma once

struct lua_State;

namespace corsac::script {

// Loads the module "corsac.internal.codecs": the functions of JSON and of packed bytes that read or make any of Lua's
// values, which the FFI cannot. Their callers in Lua check the other arguments.
int openCodecs(lua_State* lua);

}  // namespace corsac::script
