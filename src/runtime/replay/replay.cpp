#include <corsac/replay.hpp>

#include "base/tape.hpp"
#include "replay/session.hpp"

namespace corsac::replay {

bool isRecording() { return tape::mode() == tape::Mode::Record; }
bool isReplaying() { return tape::isReplay(); }

double value(const std::string& name, const std::function<double()>& read) {
    // By its bits, since it need not be finite.
    return std::bit_cast<double>(tape::pass(gameChannel(name), [&] { return std::bit_cast<std::uint64_t>(read()); }));
}

std::string value(const std::string& name, const std::function<std::string()>& read) {
    return tape::pass(gameChannel(name), read);
}

}  // namespace corsac::replay
