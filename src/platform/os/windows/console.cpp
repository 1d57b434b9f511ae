// Prepares the standard streams of every program that links Corsac, before its main starts.

#include "os/windows/win32.hpp"

#include <cstdio>
#include <cstdlib>

#include <io.h>

namespace corsac::os {

namespace {

UINT consoleCodePage = 0;

// A windowed program has no console, so a player sees none. Started from one, it prints there, unless the stream was
// redirected. A stream with nowhere to go is given the null device, so that writing to it is not an error.
void connectStreams() {
    const auto isLoose = [](std::FILE* stream) {
        return _fileno(stream) < 0 ||
               GetFileType(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)))) == FILE_TYPE_UNKNOWN;
    };
    const bool outputIsLoose = isLoose(stdout), errorsAreLoose = isLoose(stderr);
    if (!outputIsLoose && !errorsAreLoose) return;
    const char* device = AttachConsole(ATTACH_PARENT_PROCESS) ? "CONOUT$" : "NUL";
    if (outputIsLoose) std::freopen(device, "w", stdout);
    if (errorsAreLoose) std::freopen(device, "w", stderr);
}

}  // namespace

extern "C" [[gnu::constructor]] void corsacOpenConsole() {
    connectStreams();
    // The C library would buffer it when it goes to a file or a pipe.
    std::setvbuf(stderr, nullptr, _IONBF, 0);
    // The code page belongs to the console, and outlasts the program.
    consoleCodePage = GetConsoleOutputCP();
    if (consoleCodePage == 0 || consoleCodePage == CP_UTF8) return;
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        std::fflush(stdout);
        SetConsoleOutputCP(consoleCodePage);
    });
}

}  // namespace corsac::os
