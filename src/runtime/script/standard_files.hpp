#pragma once

struct lua_State;

namespace corsac::script {

// Makes os.rename, os.remove, os.tmpname and io.tmpfile do on Windows what they do on Linux. Windows' C library does
// not rename over a file or remove an empty folder, and puts temporary files at the top of the drive, where a player
// may not write.
void levelStandardFiles(lua_State* lua);

}  // namespace corsac::script
