#pragma once

namespace corsac::os {

// Whether the standard error stream is a terminal or a console.
bool hasTerminal();

}  // namespace corsac::os
