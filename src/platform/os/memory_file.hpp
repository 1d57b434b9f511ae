#pragma once

#include <string>
#include <string_view>

namespace corsac::os {

// Gives bytes a path, for code that opens files or loads libraries by itself. Whatever opened the path can go on
// reading after this is destroyed. Throws std::system_error.
//
// On Linux the file is only in memory. Windows has no such files, so there it is a temporary one, which is removed once
// nothing has it open. What a crash or a loaded library leaves behind is removed by the next process that makes one.
class MemoryFile {
public:
    // `name` has no folders. Windows knows a loaded library by it.
    MemoryFile(const std::string& name, std::string_view bytes);
    ~MemoryFile();
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;

    const std::string& path() const { return path_; }

private:
    std::string path_;
    [[maybe_unused]] int descriptor_ = -1;
};

}  // namespace corsac::os
