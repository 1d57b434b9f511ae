#include "os/socket.hpp"

namespace corsac::os {

bool becomesReadable(int /*socket*/, int /*timeoutMs*/) { return false; }

}  // namespace corsac::os
