#pragma once

// The text in a game's files that could be the names of other files. Nothing is run.

#include <string>
#include <string_view>
#include <vector>

namespace corsac::pack {

struct Mention {
    // The parts that are known. Between each two is something that is known only at run time, so `"art/" .. name` is
    // {"art/", ""}, and a plain string has one part.
    std::vector<std::string> parts;
    int line = 0;
    bool isRequired = false;  // it is the argument of `require`
    bool isWritten = false;   // it is followed by a mode of `io.open` that only writes
};

// Every string, chain of `..` and format of a Lua file, and the argument of every `require`.
std::vector<Mention> mentionsInLua(std::string_view source);

// What looks like a file's name in any other text, such as a model, a shader or a map, or in the JSON of a .glb.
std::vector<std::string> namesInData(std::string_view bytes);

// The C strings in an executable that could be paths or formats of paths. They have no lines.
std::vector<Mention> mentionsInProgram(std::string_view bytes);

}  // namespace corsac::pack
