#include "os/mapped_file.hpp"

#include "os/windows/win32.hpp"

namespace corsac::os {

MappedFile::MappedFile(const std::string& path) {
    const Handle file = openPath(wide(path), GENERIC_READ, shareAll, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL);
    LARGE_INTEGER size = {};
    require(file && GetFileSizeEx(file.get(), &size));
    if (size.QuadPart == 0) return;
    const Handle mapping(CreateFileMappingW(file.get(), nullptr, PAGE_READONLY, 0, 0, nullptr));
    const void* start = mapping ? MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, 0) : nullptr;
    require(start != nullptr);
    bytes_ = {static_cast<const char*>(start), static_cast<std::size_t>(size.QuadPart)};
}

MappedFile::~MappedFile() {
    if (!bytes_.empty()) UnmapViewOfFile(bytes_.data());
}

}  // namespace corsac::os
