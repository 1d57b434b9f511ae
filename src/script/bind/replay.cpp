#include "base/tape.hpp"
#include "replay/session.hpp"
#include "script/boundary.hpp"

#include <corsac/replay.hpp>

#include <deque>

extern "C" {
#include "script/c/replay.h"
}

using namespace corsac;

namespace {

thread_local std::deque<tape::Bypass> reads;

}  // namespace

bool corsac_replay_is_recording() { return replay::isRecording(); }
bool corsac_replay_is_replaying() { return replay::isReplaying(); }

bool corsac_replay_take(const char* name) {
    const auto kept = tape::deck() ? tape::deck()->take(replay::gameChannel(name)) : std::nullopt;
    if (kept) script::setResult(std::string(*kept));
    return kept.has_value();
}

void corsac_replay_reject(const char* name) { tape::deck()->reject(replay::gameChannel(name)); }

void corsac_replay_begin_read() { reads.emplace_back(); }

void corsac_replay_end_read(const char* name, const char* bytes, size_t size) {
    reads.pop_back();
    if (bytes && tape::deck()) tape::deck()->put(replay::gameChannel(name), {bytes, size});
}
