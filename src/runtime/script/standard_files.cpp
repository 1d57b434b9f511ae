#include "script/standard_files.hpp"

#include "os/file.hpp"
#include "os/path.hpp"
#include "os/system.hpp"
#include "script/lua_function.hpp"

#include <fmt/core.h>

#include <random>

namespace corsac::script {

namespace {

// The results of one of Lua's own functions on files.
int pushOutcome(lua_State* lua, const char* path, std::error_code error) {
    if (!error) {
        lua_pushboolean(lua, 1);
        return 1;
    }
    lua_pushnil(lua);
    lua_pushfstring(lua, "%s: %s", path, error.message().c_str());
    lua_pushinteger(lua, error.value());
    return 3;
}

// Games often leave it to the collector to close a file, as in io.open(path):read("*a").
void closeIfAbandoned(lua_State* lua, const char* path) {
    if (os::isHeldOpen(path)) lua_gc(lua, LUA_GCCOLLECT, 0);
}

int renameOver(lua_State* lua) {
    const char *from = luaL_checkstring(lua, 1), *to = luaL_checkstring(lua, 2);
    closeIfAbandoned(lua, from);
    closeIfAbandoned(lua, to);
    std::error_code outcome;
    try {
        os::rename(from, to);
    } catch (const std::system_error& error) {
        outcome = error.code();
    }
    return pushOutcome(lua, from, outcome);
}

int removeFileOrFolder(lua_State* lua) {
    const char* path = luaL_checkstring(lua, 1);
    closeIfAbandoned(lua, path);
    std::error_code outcome;
    if (!std::filesystem::remove(os::pathOf(path), outcome) && !outcome)
        outcome = std::make_error_code(std::errc::no_such_file_or_directory);
    return pushOutcome(lua, path, outcome);
}

int makeTemporaryFile(lua_State* lua) {
    std::random_device random;
    const std::string path =
        os::text(std::filesystem::temp_directory_path() / fmt::format("lua_{:08x}{:08x}", random(), random()));
    os::writeNewFile(path, {});
    lua_pushstring(lua, path.c_str());
    return 1;
}

// Its upvalue is Lua's own io.open. The mode "D" has Windows delete the file when it is closed.
int openTemporaryFile(lua_State* lua) {
    lua_settop(lua, 0);
    lua_pushvalue(lua, lua_upvalueindex(1));
    luaFunction<makeTemporaryFile>(lua);
    lua_pushliteral(lua, "w+bD");
    lua_call(lua, 2, LUA_MULTRET);
    return lua_gettop(lua);
}

}  // namespace

void levelStandardFiles(lua_State* lua) {
    if (os::current != os::System::Windows) return;
    const luaL_Reg functions[] = {{"rename", luaFunction<renameOver>},
                                  {"remove", luaFunction<removeFileOrFolder>},
                                  {"tmpname", luaFunction<makeTemporaryFile>},
                                  {nullptr, nullptr}};
    luaL_register(lua, "os", functions);
    lua_getglobal(lua, "io");
    lua_getfield(lua, -1, "open");
    lua_pushcclosure(lua, openTemporaryFile, 1);
    lua_setfield(lua, -2, "tmpfile");
    lua_pop(lua, 2);
}

}  // namespace corsac::script
