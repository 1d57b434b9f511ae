#include "os/socket.hpp"

#include <poll.h>

namespace corsac::os {

bool becomesReadable(int socket, int timeoutMs) {
    pollfd watched = {.fd = socket, .events = POLLIN};
    return poll(&watched, 1, timeoutMs) > 0;
}

}  // namespace corsac::os
