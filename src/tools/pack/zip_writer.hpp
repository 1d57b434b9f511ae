#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace corsac::pack {

// Writes a zip file of under 4 GiB that files::Archive accepts. The same files give the same bytes, whenever they are
// packed. Failures throw std::system_error.
class ZipWriter {
public:
    explicit ZipWriter(std::string file);

    void add(const std::string& path, std::string_view bytes, bool executable = false);

    // Adds a file of any size, uncompressed, so that it can be read in place.
    void addStored(const std::string& path, const std::string& file);

    // Once this returns the zip is whole and on the disk.
    void finish();

private:
    struct Method;
    void begin(const std::string& path, bool executable, const Method& method);
    void write(std::string_view bytes);

    std::string file_;
    std::unique_ptr<void, void (*)(void*)> zip_;
};

}  // namespace corsac::pack
