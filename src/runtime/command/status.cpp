#include "command/status.hpp"

#include "app/errors/notice.hpp"
#include "base/fail.hpp"
#include "gpu/devices.hpp"

#include <cstdio>

namespace corsac {

int statusOf(const std::function<int()>& body) {
    try {
        return body();
    } catch (const UsageError& error) {
        warn(error.what());
        return 2;
    } catch (const std::exception& error) {
        std::fflush(stdout);
        warn(error.what());
        errors::tellPlayer(error.what());
        return 1;
    }
}

int withValidation(int status) {
    const int messages = gpu::validationMessageCount();
    if (messages == 0) return status;
    warn(fmt::format("Vulkan validation reported {} message(s)", messages));
    return status == 0 ? 1 : status;
}

}  // namespace corsac
