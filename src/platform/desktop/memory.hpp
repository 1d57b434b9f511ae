#pragma once

#include <cstdint>

namespace corsac::platform {

// The physical memory that this process has now, or 0 if the system does not tell.
std::uint64_t residentBytes();

}  // namespace corsac::platform
