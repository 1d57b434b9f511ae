// Joins libFuzzer to the target called CORSAC_FUZZ_TARGET.

#include "base/caller.hpp"
#include "fuzz/targets.hpp"

#include <corsac/error.hpp>

#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    corsac::disableGameLines();
    try {
        corsac::fuzz::CORSAC_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
    } catch (const corsac::Error&) {
        // Refusing is right.
    }
    return 0;
}
