#include "script/lua_worker.hpp"

#include "files/reload.hpp"
#include "script/host.hpp"
#include "script/lua_function.hpp"
#include "threads/workers.hpp"

#include <stdexcept>

namespace corsac::script {

void runWorker(const std::string& path, std::string_view job) {
    // Under --watch, a save of a module that it requires then starts it again too.
    std::optional<files::Parts> parts;
    if (!path.empty()) parts.emplace(path);
    const State state = callInNewState("corsac.internal.worker", "prepare", job);
    lua_State* lua = state.get();
    const std::stop_callback stopping(threads::stopToken(), [lua] { interrupt(lua); });
    if (lua_pcall(lua, 0, 1, 0) == 0 && lua_isnil(lua, -1)) return;
    throw std::runtime_error(lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "an error that is not a string");
}

}  // namespace corsac::script
