#pragma once

#include "base/tape.hpp"
#include "os/path.hpp"
#include "replay/ledger.hpp"
#include "replay/session.hpp"

#include <corsac/storage.hpp>

#include <deque>

namespace corsac::script {

// The steps of replay::value, since nothing calls back into Lua. Either `takeValue` gives the kept bytes, or Lua reads
// the live value between `beginRead` and `endRead`.

inline thread_local std::deque<tape::Bypass> liveReads;

inline std::optional<std::string> takeValue(const std::string& name) {
    const auto kept = tape::deck() ? tape::deck()->take(replay::gameChannel(name)) : std::nullopt;
    return kept ? std::optional(std::string(*kept)) : std::nullopt;
}

inline void rejectValue(const std::string& name) { tape::deck()->reject(replay::gameChannel(name)); }

inline void beginRead() { liveReads.emplace_back(); }

inline void endRead(const std::string& name, std::optional<std::string_view> bytes) {
    liveReads.pop_back();
    if (bytes && tape::deck()) tape::deck()->put(replay::gameChannel(name), *bytes);
}

// The part of `path` that is inside the folder of saves, which is elsewhere in a replay and on each player's machine.
inline std::optional<std::string> withinSaves(const std::string& path) {
    // Without a home there are no saves, and asking for their folder is an error.
    if (!os::isRooted(path) || path.find("/corsac/") == std::string::npos) return std::nullopt;
    const std::string folder = storage::folder() + "/";
    return path.starts_with(folder) ? std::optional(path.substr(folder.size())) : std::nullopt;
}

// The path ends at a zero byte, as it does for Lua's own functions.
inline std::string reach(const std::string& given, replay::Access access) {
    const std::string path = given.substr(0, given.find('\0'));
    return replay::Ledger::current()->reach(path, access, withinSaves(path));
}

}  // namespace corsac::script
