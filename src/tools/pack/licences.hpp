#pragma once

#include "pack/disk.hpp"
#include "pack/runtime.hpp"

namespace corsac::pack {

// The files of a packed game's licences folder: those that the build gathered for the runtime, and a notice.
Files licencesFor(const Runtime& runtime);

}  // namespace corsac::pack
