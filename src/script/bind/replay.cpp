#include "base/tape.hpp"
#include "replay/ledger.hpp"
#include "replay/session.hpp"
#include "script/boundary.hpp"

#include <corsac/replay.hpp>
#include <corsac/storage.hpp>

#include <deque>

extern "C" {
#include "script/c/replay.h"
}

using namespace corsac;

namespace {

thread_local std::deque<tape::Bypass> reads;

// The part of `path` that is inside the folder of saves, which is elsewhere in a replay and on each player's machine.
std::optional<std::string> withinSaves(const std::string& path) {
    // Without a home there are no saves, and asking for their folder is an error.
    if (!path.starts_with('/') || path.find("/corsac/") == std::string::npos) return std::nullopt;
    const std::string folder = storage::folder() + "/";
    return path.starts_with(folder) ? std::optional(path.substr(folder.size())) : std::nullopt;
}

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

int corsac_replay_reach(const char* path, int access) {
    return script::guarded([&] {
        script::setResult(
            replay::Ledger::current()->reach(path, static_cast<replay::Access>(access), withinSaves(path)));
    });
}
