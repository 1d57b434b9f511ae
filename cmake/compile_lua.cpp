// compile_lua SOURCE NAME OUTPUT: writes a Lua file's bytecode, with its lines, for a chunk of that name.

#include <lua.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    lua_State* lua = luaL_newstate();
    luaL_openlibs(lua);
    luaL_loadstring(lua, R"(
        local source, name, output = ...
        local bytecode = string.dump(assert(loadstring(assert(io.open(source, "rb")):read("*a"), name)))
        local file = assert(io.open(output, "wb"))
        assert(file:write(bytecode))
        assert(file:close())
    )");
    for (int i = 1; i < argc; ++i) lua_pushstring(lua, argv[i]);
    const int status = lua_pcall(lua, argc - 1, 0, 0);
    if (status != 0) std::fprintf(stderr, "%s\n", lua_tostring(lua, -1));
    lua_close(lua);
    return status;
}
