#pragma once

#include <string>
#include <string_view>

namespace corsac::os {

// A regular file's bytes, which the system reads as they are touched. Throws std::system_error. Windows does not let
// the file be replaced or deleted meanwhile.
class MappedFile {
public:
    explicit MappedFile(const std::string& path);
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    std::string_view bytes() const { return bytes_; }

private:
    std::string_view bytes_;
};

}  // namespace corsac::os
