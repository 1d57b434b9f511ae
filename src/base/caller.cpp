#include "base/caller.hpp"

#include CORSAC_BACKTRACE_HEADER
#include <dlfcn.h>
#include <fmt/core.h>

#include <atomic>
#include <cstdint>
#include <filesystem>

namespace corsac {

namespace {

std::atomic<bool> enabled = true;

// A compiler cache makes the paths of sources relative to the build folder.
bool isGameSource(const char* file) {
    const std::string path = (std::filesystem::path(CORSAC_BINARY_DIR) / file).lexically_normal().string();
    for (const char* folder : {"/usr/include/", "/usr/lib/", CORSAC_SOURCE_DIR "/src/", CORSAC_BINARY_DIR "/layers/"})
        if (path.starts_with(folder)) return false;
    return path.find("/include/corsac/") == std::string::npos;  // wherever the headers are installed
}

// These have line information too where their debug packages are installed.
bool isInSystemLibrary(std::uintptr_t address) {
    Dl_info object{};
    if (!dladdr(reinterpret_cast<void*>(address), &object)) return false;
    const std::string_view path = object.dli_fname;
    return path.starts_with("/lib") || path.starts_with("/usr/lib");
}

int visitFrame(void* found, std::uintptr_t address, const char* file, int line, const char* /*function*/) {
    if (!file || line <= 0 || !isGameSource(file) || isInSystemLibrary(address)) return 0;
    *static_cast<std::string*>(found) = fmt::format("{}:{}", std::filesystem::path(file).filename().string(), line);
    return 1;
}

void ignoreFailure(void* /*found*/, const char* /*message*/, int /*code*/) {}

}  // namespace

std::string gameLine() {
    if (!enabled) return {};
    static backtrace_state* const state = backtrace_create_state(nullptr, /*threaded=*/1, ignoreFailure, nullptr);
    std::string found;
    if (state) backtrace_full(state, 0, visitFrame, ignoreFailure, &found);
    return found;
}

void disableGameLines() { enabled = false; }

}  // namespace corsac
