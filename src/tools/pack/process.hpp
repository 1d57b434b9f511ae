#pragma once

#include "os/process.hpp"

namespace corsac::pack {

// Runs a tool that `pack` depends on. If it cannot be started, the error goes on with `purpose`, as in "which finds the
// libraries; install it".
os::ProcessResult runTool(const std::vector<std::string>& words, const char* purpose);

}  // namespace corsac::pack
