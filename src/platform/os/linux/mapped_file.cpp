#include "os/mapped_file.hpp"

#include "os/linux/descriptor.hpp"

#include <filesystem>

#include <sys/mman.h>

namespace corsac::os {

MappedFile::MappedFile(const std::string& path) {
    const std::size_t size = std::filesystem::file_size(path);
    if (size == 0) return;
    const Descriptor file(path, O_RDONLY);
    const void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
    if (start == MAP_FAILED) checked(-1);
    bytes_ = {static_cast<const char*>(start), size};
}

MappedFile::~MappedFile() {
    if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

}  // namespace corsac::os
