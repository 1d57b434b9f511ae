#include "script/packed.hpp"

#include "files/packed.hpp"

#include <corsac/error.hpp>

#include <fmt/core.h>
#include <lua.hpp>

#include <cerrno>
#include <system_error>

namespace corsac::script {

int reachPackedFile(lua_State* lua) {
    // In the order of PackedFolder::Access.
    const char* const accesses[] = {"read", "load", "write", "update", nullptr};
    const char* path = luaL_checkstring(lua, 1);
    const auto access = static_cast<files::PackedFolder::Access>(luaL_checkoption(lua, 2, nullptr, accesses));
    lua_settop(lua, 3);
    const auto giveFailure = [&](const std::string& cause, int code) {
        lua_pushnil(lua);
        lua_pushstring(lua, fmt::format("{}: {}", path, cause).c_str());
        lua_pushinteger(lua, code);
        return 3;
    };

    int status = 0;
    try {
        files::mounted()->reach(path, access, [&](const std::string& real) {
            lua_pushstring(lua, real.c_str());
            status = lua_pcall(lua, 1, LUA_MULTRET, 0);
        });
    } catch (const Error& error) {
        return giveFailure(error.message(), files::PackedFolder::leadsOut(path) ? ENOENT : EIO);
    } catch (const std::system_error& error) {
        return giveFailure(error.code().message(), error.code().value());
    }
    return status == 0 ? lua_gettop(lua) - 2 : lua_error(lua);
}

}  // namespace corsac::script
