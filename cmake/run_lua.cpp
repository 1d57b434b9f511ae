// run_lua SCRIPT ARGUMENT...: runs a Lua file during the build, on the LuaJIT that will load its output.

#include <lua.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    lua_State* lua = luaL_newstate();
    luaL_openlibs(lua);
    int status = luaL_loadfile(lua, argv[1]);
    if (status == 0) {
        for (int i = 2; i < argc; ++i) lua_pushstring(lua, argv[i]);
        status = lua_pcall(lua, argc - 2, 0, 0);
    }
    if (status != 0) std::fprintf(stderr, "%s\n", lua_tostring(lua, -1));
    lua_close(lua);
    return status;
}
