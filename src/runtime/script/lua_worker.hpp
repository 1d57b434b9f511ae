#pragma once

#include <string>
#include <string_view>

namespace corsac::script {

// Runs a worker's job in a new Lua state on this thread, until it ends or the worker is stopped. Throws its error.
// `path` is its file, or is empty.
void runWorker(const std::string& path, std::string_view job);

}  // namespace corsac::script
