#include "pack/process.hpp"

#include "base/fail.hpp"

#include <system_error>

namespace corsac::pack {

os::ProcessResult runTool(const std::vector<std::string>& words, const char* purpose) try {
    os::ProcessResult result = os::runProcess(words);
    if (result.killed) fail("pack: it was interrupted, and has changed nothing");
    return result;
} catch (const std::system_error& error) {
    fail("pack: cannot run {} ({}), {}", words[0], error.code().message(), purpose);
}

}  // namespace corsac::pack
