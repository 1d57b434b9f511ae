#include "desktop/memory.hpp"

#include <unistd.h>

#include <fstream>

namespace corsac::platform {

std::uint64_t residentBytes() {
    std::uint64_t mapped = 0, resident = 0;
    std::ifstream("/proc/self/statm") >> mapped >> resident;
    return resident * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

}  // namespace corsac::platform
