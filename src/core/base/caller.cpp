#include "base/caller.hpp"

#include "os/path.hpp"
#include "os/process.hpp"

#include <backtrace.h>
#include <cxxabi.h>
#include <fmt/core.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <memory>

namespace corsac {

namespace {

std::atomic<bool> enabled = true;

// A compiler cache makes the paths of sources relative to the build folder.
std::string sourcePath(const char* file) {
    return os::text((std::filesystem::path(CORSAC_BINARY_DIR) / os::pathOf(file)).lexically_normal());
}

bool isGameSource(const char* file) {
    const std::string path = sourcePath(file);
    for (const char* folder : {"/usr/include/", "/usr/lib/", CORSAC_SOURCE_DIR "/src/", CORSAC_BINARY_DIR "/layers/"})
        if (path.starts_with(folder)) return false;
    // Wherever Corsac's and the compiler's headers are installed. MinGW's startup code has lines too.
    for (const char* folder :
         {"/include/corsac/", "/include/c++/", "/mingw-w64-crt/", "/winpthreads/", "/libstdc++-v3/"})
        if (path.find(folder) != std::string::npos) return false;
    return true;
}

// The system's libraries have line information too where their debug packages are installed.
bool isGameFrame(std::uintptr_t address, const char* file, int line) {
    return file && line > 0 && isGameSource(file) && !os::isSystemCode(address);
}

int visitFrame(void* found, std::uintptr_t address, const char* file, int line, const char* /*function*/) {
    if (!isGameFrame(address, file, line)) return 0;
    *static_cast<std::string*>(found) = fmt::format("{}:{}", os::text(os::pathOf(file).filename()), line);
    return 1;
}

void ignoreFailure(void* /*found*/, const char* /*message*/, int /*code*/) {}

backtrace_state* state() {
    // libbacktrace keeps the pointer, and may use it until the process ends.
    static const std::string* const program = new std::string(os::programPath());
    static backtrace_state* const made =
        backtrace_create_state(program->c_str(), /*threaded=*/1, ignoreFailure, nullptr);
    return made;
}

thread_local struct {
    const void* exception = nullptr;
    const std::type_info* type = nullptr;
    std::array<std::uintptr_t, 48> addresses{};
    std::size_t count = 0;
} lastThrow;

int keepAddress(void* /*unused*/, std::uintptr_t address) {
    lastThrow.addresses[lastThrow.count++] = address;
    return lastThrow.count == lastThrow.addresses.size();
}

// Without its parameters.
std::string functionName(const char* symbol) {
    const std::unique_ptr<char, void (*)(void*)> plain(abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr),
                                                       std::free);
    std::string name = plain ? plain.get() : symbol;
    if (constexpr std::string_view unnamed = "(anonymous namespace)::"; name.starts_with(unnamed))
        name.erase(0, unnamed.size());
    return name.substr(0, name.find('('));
}

int listFrame(void* list, std::uintptr_t address, const char* file, int line, const char* function) {
    if (!isGameFrame(address, file, line)) return 0;
    const std::string name = function ? functionName(function) : "";
    *static_cast<std::string*>(list) +=
        fmt::format("\n  at {}:{}{}", sourcePath(file), line, name.empty() || name == "operator" ? "" : " in " + name);
    return 0;
}

}  // namespace

void noteThrow(const void* exception, const std::type_info& type) noexcept {
    if (!enabled || !state()) return;
    lastThrow = {exception, &type};
    backtrace_simple(state(), 0, keepAddress, ignoreFailure, nullptr);
}

std::string gameFrames(const std::exception& error) {
    std::string list;
    if (dynamic_cast<const void*>(&error) != lastThrow.exception || typeid(error) != *lastThrow.type) return list;
    for (std::size_t i = 0; i < lastThrow.count; ++i)
        backtrace_pcinfo(state(), lastThrow.addresses[i], listFrame, ignoreFailure, &list);
    return list;
}

std::string gameLine() {
    if (!enabled) return {};
    std::string found;
    if (state()) backtrace_full(state(), 0, visitFrame, ignoreFailure, &found);
    return found;
}

void disableGameLines() { enabled = false; }

}  // namespace corsac
