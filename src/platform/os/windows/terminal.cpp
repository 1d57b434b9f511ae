#include "os/terminal.hpp"

#include "os/windows/win32.hpp"

#include <cstdio>

#include <io.h>

namespace corsac::os {

// _isatty is true of NUL too.
bool hasTerminal() {
    DWORD mode = 0;
    return GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stderr))), &mode) != 0;
}

}  // namespace corsac::os
