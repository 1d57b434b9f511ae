#include "os/terminal.hpp"

#include <unistd.h>

namespace corsac::os {

bool hasTerminal() { return isatty(STDERR_FILENO) != 0; }

}  // namespace corsac::os
