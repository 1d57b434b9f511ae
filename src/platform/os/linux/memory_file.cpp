#include "os/memory_file.hpp"

#include "os/linux/descriptor.hpp"

#include <sys/mman.h>

namespace corsac::os {

MemoryFile::MemoryFile(const std::string& /*name*/, std::string_view bytes) {
    Descriptor file(memfd_create("corsac", MFD_CLOEXEC));
    file.write(bytes);
    path_ = file.path();
    descriptor_ = file.release();
}

MemoryFile::~MemoryFile() { close(descriptor_); }

}  // namespace corsac::os
