#include "script/host.hpp"

#include "app/reload.hpp"
#include "base/caller.hpp"
#include "base/embedded.hpp"
#include "base/fail.hpp"
#include "base/tape.hpp"
#include "content/game_files.hpp"
#include "files/packed.hpp"
#include "files/read.hpp"
#include "files/spelling.hpp"
#include "gpu/devices.hpp"
#include "os/process.hpp"
#include "script/creation_order.hpp"
#include "script/data_functions.hpp"
#include "script/love_direct.hpp"
#include "script/lua_function.hpp"
#include "script/packed.hpp"
#include "script/standard_files.hpp"

#include <lua.hpp>

#include <algorithm>
#include <cstdlib>
#include <memory>

// LuaSocket's headers are not for C++.
extern "C" int luaopen_mime_core(lua_State* lua);    // NOLINT(readability-identifier-naming)
extern "C" int luaopen_socket_core(lua_State* lua);  // NOLINT(readability-identifier-naming)

namespace corsac {
std::span<const EmbeddedFile> luaModules();
std::span<const EmbeddedFile> interfaceHeaders();
}  // namespace corsac

namespace corsac::script {

namespace {

void push(lua_State* lua, std::string_view text) { lua_pushlstring(lua, text.data(), text.size()); }

void setField(lua_State* lua, const char* key, std::string_view text) {
    push(lua, text);
    lua_setfield(lua, -2, key);
}

template <class Context>
void setFunction(lua_State* lua, const char* key, lua_CFunction function, const Context& context) {
    lua_pushlightuserdata(lua, const_cast<Context*>(&context));
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, key);
}

template <class Context>
const Context& contextOf(lua_State* lua) {
    return *static_cast<const Context*>(lua_touserdata(lua, lua_upvalueindex(1)));
}

constexpr const char* ownGlobalsKey = "corsac.globals";

// The environment of Corsac's modules keeps Lua's standard names, so that a game may have a global called `debug` or
// `type`. Those that are replaced on purpose, such as `require` and `print`, and any others are the game's.
void makeOwnGlobals(lua_State* lua) {
    lua_newtable(lua);
    for (const char* name :
         {"assert",  "bit",          "coroutine", "debug",      "error",    "getfenv",  "getmetatable", "io",
          "ipairs",  "jit",          "load",      "loadstring", "math",     "newproxy", "next",         "os",
          "package", "pairs",        "pcall",     "rawequal",   "rawget",   "rawset",   "select",       "setfenv",
          "string",  "setmetatable", "table",     "tonumber",   "tostring", "type",     "unpack",       "xpcall"}) {
        lua_getglobal(lua, name);
        lua_setfield(lua, -2, name);
    }
    lua_newtable(lua);
    for (const char* event : {"__index", "__newindex"}) {
        lua_pushvalue(lua, LUA_GLOBALSINDEX);
        lua_setfield(lua, -2, event);
    }
    lua_setmetatable(lua, -2);
    lua_setfield(lua, LUA_REGISTRYINDEX, ownGlobalsKey);
}

int loadModule(lua_State* lua) {
    const auto& file = contextOf<EmbeddedFile>(lua);
    push(lua, "=corsac/");
    push(lua, file.name);
    lua_concat(lua, 2);
    const char* chunkName = lua_tostring(lua, -1);
    if (luaL_loadbuffer(lua, file.bytes.data(), file.bytes.size(), chunkName) != 0) return lua_error(lua);
    lua_getfield(lua, LUA_REGISTRYINDEX, ownGlobalsKey);
    lua_setfenv(lua, -2);
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 1);
    return 1;
}

int loadHeader(lua_State* lua) {
    push(lua, contextOf<EmbeddedFile>(lua).bytes);
    return 1;
}

std::string moduleName(std::string_view path) {
    path = path.substr(0, path.rfind('.'));
    if (path.ends_with("/init")) path = path.substr(0, path.rfind('/'));
    std::string name(path);
    std::replace(name.begin(), name.end(), '/', '.');
    return name;
}

void preloadEmbedded(lua_State* lua) {
    lua_getglobal(lua, "package");
    lua_getfield(lua, -1, "preload");
    for (const EmbeddedFile& file : luaModules()) {
        // A game that is not LÖVE's may have a module of that name.
        const char* shelf = file.name.starts_with("love/") ? "corsac.internal.bundled." : "";
        setFunction(lua, (shelf + moduleName(file.name)).c_str(), loadModule, file);
    }
    for (const EmbeddedFile& file : interfaceHeaders())
        setFunction(lua, ("corsac.c." + moduleName(file.name)).c_str(), loadHeader, file);
    const luaL_Reg inC[] = {{"corsac.internal.codecs", openCodecs},
                            {"love.internal.direct", openLoveDirect},
                            {"corsac.internal.bundled.mime.core", luaopen_mime_core},
                            {"corsac.internal.bundled.socket.core", luaopen_socket_core},
                            {nullptr, nullptr}};
    luaL_setfuncs(lua, inC, 0);
    lua_pop(lua, 2);
}

int readFile(lua_State* lua) {
    std::size_t length = 0;
    const char* start = luaL_checklstring(lua, 1, &length);
    const std::string path(start, length);
    if (const std::optional<std::string> bytes = files::read(path)) {
        push(lua, *bytes);
        return 1;
    }
    lua_pushnil(lua);
    push(lua, files::whyUnreadable(path));
    return 2;
}

int fileExists(lua_State* lua) {
    lua_pushboolean(lua, files::exists(luaL_checkstring(lua, 1)));
    return 1;
}

int spellingHint(lua_State* lua) {
    push(lua, files::spellingHint(luaL_checkstring(lua, 1)));
    return 1;
}

int countValidationMessages(lua_State* lua) {
    lua_pushinteger(lua, gpu::validationMessageCount());
    return 1;
}

int isLoveGame(lua_State* lua) {
    const auto& launch = contextOf<Launch>(lua);
    lua_pushboolean(lua, launch.isLoveGame && launch.isLoveGame(luaL_checkstring(lua, 1)));
    return 1;
}

int exitProcess(lua_State* lua) {
    const auto& launch = contextOf<Launch>(lua);
    const int status = luaL_checkint(lua, 1);
    lua_close(lua);
    std::exit(launch.exitStatus ? launch.exitStatus(status) : status);
}

// The table is `corsac.internal.Launch` in Lua.
void pushLaunch(lua_State* lua, const Launch& launch) {
    lua_newtable(lua);
    setField(lua, "file", launch.file);
    if (!launch.module.empty()) setField(lua, "module", launch.module);
    setField(lua, "program", os::programPath());
    setFunction(lua, "read", luaFunction<readFile>, launch);
    setFunction(lua, "exists", luaFunction<fileExists>, launch);
    setFunction(lua, "spellingHint", luaFunction<spellingHint>, launch);
    setFunction(lua, "validationMessageCount", countValidationMessages, launch);
    setFunction(lua, "isLoveGame", luaFunction<isLoveGame>, launch);
    setField(lua, "source", launch.source);
    setFunction(lua, "exit", exitProcess, launch);

    lua_newtable(lua);
    int count = 0;
    for (const std::string& argument : launch.arguments) {
        push(lua, argument);
        lua_rawseti(lua, -2, ++count);
    }
    lua_setfield(lua, -2, "arguments");

    lua_newtable(lua);
    count = 0;
    for (const Package& package : launch.packages) {
        lua_newtable(lua);
        setField(lua, "name", package.name);
        if (package.problem.empty()) setField(lua, "folder", package.folder);
        setField(lua, "problem", package.problem);
        lua_rawseti(lua, -2, ++count);
    }
    lua_setfield(lua, -2, "packages");
}

void call(lua_State* lua, int arguments, int results) {
    if (lua_pcall(lua, arguments, results, 0) == 0) return;
    const char* message = lua_tostring(lua, -1);
    fail("{}", message ? message : "Lua raised an error that is not a string");
}

void pushFunction(lua_State* lua, const char* module, const char* function) {
    lua_getglobal(lua, "require");
    push(lua, module);
    call(lua, 1, 1);
    lua_getfield(lua, -1, function);
}

// Leaves the module's function on the stack.
State openState(const char* module, const char* function, bool numbered = false) {
    State state = numbered ? newNumberedState() : newState();
    lua_State* lua = state.get();
    if (!lua) fail("there is not enough memory to start Lua; close other programs");
    luaL_openlibs(lua);
    levelStandardFiles(lua);
    makeOwnGlobals(lua);
    preloadEmbedded(lua);
    if (files::mounted()) {
        pushFunction(lua, "corsac.internal.packed", "install");
        lua_pushcfunction(lua, luaFunction<reachPackedFile>);
        call(lua, 1, 0);
        lua_settop(lua, 0);
    }
    pushFunction(lua, module, function);
    return state;
}

// Calls a function of corsac.internal.launch in a new state, and leaves its results on the stack.
State launchWith(const char* function, const Launch& launch, int results, bool numbered) {
    disableGameLines();
    content::beginGameFiles();
    State state = openState("corsac.internal.launch", function, numbered);
    pushLaunch(state.get(), launch);
    call(state.get(), 1, results);
    return state;
}

}  // namespace

bool runScript(const Launch& launch) {
    while (true) {
        const bool succeeded = lua_toboolean(launchWith("script", launch, 1, tape::deck() != nullptr).get(), -1) != 0;
        if (!reload::takeRestart()) return succeeded;
    }
}

TestCounts runTestFile(const Launch& launch) {
    const State state = launchWith("tests", launch, 3, true);
    const auto count = [&](int index) { return static_cast<int>(lua_tointeger(state.get(), index)); };
    return {.passed = count(-3), .failed = count(-2), .skipped = count(-1)};
}

State newState() {
#ifdef __SANITIZE_ADDRESS__
    // In the arenas of LuaJIT's own allocator, an overrun of a string or an FFI array would go unseen.
    const auto allocate = [](void*, void* block, std::size_t, std::size_t size) -> void* {
        if (size > 0) return std::realloc(block, size);
        std::free(block);
        return nullptr;
    };
    return {lua_newstate(allocate, nullptr), lua_close};
#else
    return {luaL_newstate(), lua_close};
#endif
}

State callInNewState(const char* module, const char* function, std::string_view argument) {
    State state = openState(module, function);
    push(state.get(), argument);
    call(state.get(), 1, 1);
    return state;
}

std::string luaVersion() { return LUAJIT_VERSION; }

}  // namespace corsac::script
