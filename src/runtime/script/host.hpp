#pragma once

// Runs Lua. Each call has a Lua state of its own, which is closed before it returns.

#include <functional>
#include <memory>
#include <string>
#include <vector>

struct lua_State;

namespace corsac::script {

// `require("<name>.a.b")` loads `<folder>/a/b.lua`.
struct Package {
    std::string name;
    std::string folder;
    std::string problem;  // why it has no folder, reported if the game requires it
};

// Paths are relative to the working directory, which is the game's folder.
struct Launch {
    std::string file;
    std::string module;  // one of Corsac's own that gives a function, which is called in the place of the file
    std::vector<Package> packages;
    std::vector<std::string> arguments;
    // What `os.exit(status)` ends the process with. It is asked once the state is closed.
    std::function<int(int status)> exitStatus;
    std::string source;  // absolute: a LÖVE game's folder or archive, or the folder of a project under test
    // For tests. The path is one that `corsac run` takes.
    std::function<bool(const std::string& path)> isLoveGame;
};

struct TestCounts {
    int passed = 0, failed = 0, skipped = 0;
};

// Gives false, having printed the error, if the script raised one.
bool runScript(const Launch& launch);

// Prints a line for each test. A file that does not load counts as one failed test.
TestCounts runTestFile(const Launch& launch);

using State = std::unique_ptr<lua_State, void (*)(lua_State*)>;

// With no libraries, or null if there is no memory for it.
State newState();

// Opens a state that has only Corsac's own modules, and leaves the result of one of their functions on its stack.
State callInNewState(const char* module, const char* function, std::string_view argument);

std::string luaVersion();

}  // namespace corsac::script
