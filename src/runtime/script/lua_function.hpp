#pragma once

// Errors cross between C++ and LuaJIT differently on Windows. A C++ exception that reaches LuaJIT hangs it, and a Lua
// error skips the destructors of the C++ frames that it leaves. So a C function that Lua calls is wrapped in
// `luaFunction` if it can throw. It checks its arguments before it makes an object with a destructor, and raises
// nothing while one lives, unless Lua runs out of memory.

#include <lua.hpp>

#include <exception>

namespace corsac::script {

// Turns a C++ exception into a Lua error.
template <lua_CFunction Body>
int luaFunction(lua_State* lua) {
    try {
        return Body(lua);
    } catch (const std::exception& error) {
        lua_pushstring(lua, error.what());
    }
    return lua_error(lua);
}

// From here on every instruction raises an error, so that no pcall can go on. Another thread may call it. Compiled
// loops notice only in a state that has the JIT option `checkhook`.
inline void interrupt(lua_State* lua) {
    const auto giveUp = [](lua_State* running, lua_Debug* /*where*/) {
        lua_pushliteral(running, "it was interrupted");
        lua_error(running);
    };
    lua_sethook(lua, giveUp, LUA_MASKCOUNT, 1);
}

}  // namespace corsac::script
