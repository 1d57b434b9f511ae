#include "script/love_direct.hpp"

#include <lua.hpp>

#include <cstdint>
#include <tuple>
#include <utility>

extern "C" {
#include "script/c/math.h"

#include "script/c/draw.h"

#include "script/c/love_graphics.h"
}

namespace corsac::script {

namespace {

template <class T>
T directArgument(lua_State* lua, int position, bool& isUsual) {
    if constexpr (std::is_pointer_v<T>) {
        // The address of a cdata's value.
        return static_cast<T>(*static_cast<void* const*>(lua_topointer(lua, position)));
    } else {
        int isNumber = 0;
        const double number = lua_tonumberx(lua, position, &isNumber);
        isUsual &= isNumber != 0;
        return static_cast<T>(number);
    }
}

template <class Result, class... Parameters>
int callDirectly(lua_State* lua, Result (*function)(Parameters...)) {
    bool isUsual = true;
    const auto arguments = [&]<int... Index>(std::integer_sequence<int, Index...>) {
        return std::tuple<Parameters...>{directArgument<Parameters>(lua, Index + 1, isUsual)...};
    }
    (std::make_integer_sequence<int, sizeof...(Parameters)>());
    if (!isUsual) return 0;
    if constexpr (std::is_void_v<Result>) {
        std::apply(function, arguments);
        lua_pushinteger(lua, 0);
    } else {
        lua_pushinteger(lua, std::apply(function, arguments));
    }
    return 1;
}

template <auto Function>
int direct(lua_State* lua) {
    return callDirectly(lua, Function);
}

}  // namespace

int openLoveDirect(lua_State* lua) {
    const luaL_Reg functions[] = {
        {"setColor", direct<corsac_love_set_color>},         {"fillRectangle", direct<corsac_love_fill_rectangle>},
        {"spriteAt", direct<corsac_love_sprite_at>},         {"packColor", direct<corsac_love_pack_color>},
        {"setSpriteAt", direct<corsac_love_sprites_set_at>}, {nullptr, nullptr}};
    luaL_newlib(lua, functions);
    return 1;
}

}  // namespace corsac::script
