// A C module for main.lua, which needs a second library.

int answer(void);

#ifdef HELPER
int answer(void) { return 42; }
#else
void lua_pushinteger(void* lua, long long value);

int luaopen_native(void* lua) {
    lua_pushinteger(lua, answer());
    return 1;
}
#endif
