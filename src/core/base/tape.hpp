#pragma once

// How any layer makes a run repeatable. Whatever a game can observe, and that may differ between two runs of it, goes
// through `pass`:
//
//     const bool arrived = tape::pass("load", [&] { return job.done.load(); });
//     if (arrived) job.done.wait(false);  // a replay may get here before the worker does
//
// A replay must ask for each channel as often in each frame as the recording did. So what runs in only one of the two,
// such as a tool that an option turns on, holds a Bypass. Only the game's thread is taped.

#include "base/packing.hpp"

namespace corsac::tape {

// A recorder or a player; see src/replay.
class Deck {
public:
    virtual ~Deck() = default;
    virtual void put(std::string_view /*channel*/, std::string_view /*bytes*/) {}
    // Nothing if the recording has no such value here.
    virtual std::optional<std::string_view> take(std::string_view /*channel*/) { return std::nullopt; }
    // Reports that the value just taken cannot be used.
    virtual void reject(std::string_view /*channel*/) {}
    // Whether a replay has come to the end of a run, or of the file, with no more values of the channel.
    virtual bool hasRunOut(std::string_view /*channel*/) const { return false; }
    // Ends a replay early.
    virtual void stop() {}
};

enum class Mode : std::uint8_t { Off, Record, ReplayHeadless, ReplayInWindow };

// Tapes this thread. Call it before any other starts.
void insert(Deck* deck, Mode mode);
// Of the process, whatever the thread and any Bypass.
Mode mode();
inline bool isReplay() { return mode() == Mode::ReplayHeadless || mode() == Mode::ReplayInWindow; }
// Null unless values pass through a recording here and now.
Deck* deck();

// While one lives, `pass` on this thread gives live values and records none.
class Bypass {
public:
    Bypass();
    ~Bypass();
    Bypass(const Bypass&) = delete;
    Bypass& operator=(const Bypass&) = delete;

private:
    Deck* deck_;
};

// Gives what `live` returns, which a recording keeps; a replay gives the kept value and does not call `live`. A
// recording is anybody's file, so `usable` is asked whether a kept value is in range. If it is not, or there is none,
// the replay warns once and goes on with `live`. base/packing.hpp lists the types.
template <class Live, class Usable>
auto pass(std::string_view channel, Live&& live, Usable&& usable) {
    using T = std::decay_t<decltype(live())>;
    Deck* const taping = deck();
    if (!taping) return T(live());
    if (const std::optional<std::string_view> bytes = taping->take(channel)) {
        if (std::optional<T> kept = unpacked<T>(*bytes); kept && usable(*kept)) return T(std::move(*kept));
        taping->reject(channel);
    }
    const Bypass nested;  // what `live` passes in its turn would not be asked for by a replay
    T value = live();
    taping->put(channel, packed(value));
    return value;
}

template <class Live>
auto pass(std::string_view channel, Live&& live) {
    return pass(channel, live, [](const auto& /*kept*/) { return true; });
}

}  // namespace corsac::tape
