#pragma once

struct lua_State;

namespace corsac::script {

// `corsac.internal.Reach` in Lua: files::PackedFolder::reach on the mounted folder.
int reachPackedFile(lua_State* lua);

}  // namespace corsac::script
