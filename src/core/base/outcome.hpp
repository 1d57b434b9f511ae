#pragma once

// For values that go through the tape, where getting them may fail.

#include "base/fail.hpp"
#include "base/tape.hpp"

#include <corsac/error.hpp>

namespace corsac::tape {

template <class T>
struct Outcome {
    T value{};
    std::optional<std::string> error;

    template <class Get>
    static Outcome of(Get&& get) {
        try {
            return {get()};
        } catch (const Error& failure) {
            return {{}, failure.message()};
        }
    }

    T take() && {
        if (error) fail("{}", *error);
        return std::move(value);
    }

    friend auto fields(Outcome& outcome) { return std::tie(outcome.value, outcome.error); }
};

// As `pass`, but a recording also keeps the Error that `live` throws, and a replay throws it.
template <class Live, class Usable>
auto passOrFail(std::string_view channel, Live&& live, Usable&& usable) {
    using Kept = Outcome<decltype(live())>;
    if (!deck()) return live();
    const auto isUsable = [&](const Kept& kept) { return kept.error || usable(kept.value); };
    const auto attempt = [&] { return Kept::of(live); };
    return pass(channel, attempt, isUsable).take();
}

template <class Live>
auto passOrFail(std::string_view channel, Live&& live) {
    return passOrFail(channel, live, [](const auto& /*kept*/) { return true; });
}

}  // namespace corsac::tape
