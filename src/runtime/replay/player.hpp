#pragma once

#include "base/tape.hpp"
#include "replay/format.hpp"

#include <map>

namespace corsac::replay {

// Hands out a recording's values. Each channel is read on its own and starts afresh at each frame, so a game that has
// changed since still gets its input on time.
class Player final : public tape::Deck {
public:
    explicit Player(Recording recording);
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;

    const Recording& recording() const { return recording_; }
    // Every value of a channel, whatever its frame.
    std::vector<std::string_view> valuesOf(std::string_view channel) const;

    std::optional<std::string_view> take(std::string_view channel) override;
    void reject(std::string_view channel) override;
    bool hasRunOut(std::string_view channel) const override;
    void stop() override { over_ = true; }

    // False if the recorded run has no more frames.
    bool beginFrame();
    void endRun();
    // Whether the replay has been stopped, or has gone past the end of the recording.
    bool isOver() const { return over_; }

private:
    struct Cursor {
        std::size_t channel;
        std::string_view rest;  // of this stretch
        std::optional<std::string_view> last;
        std::size_t guesses = 0;

        bool advance();
    };

    void nextStretch();
    void differs(const std::string& how);

    const Recording recording_;
    std::map<std::string_view, Cursor> cursors_;
    // A stretch is the entries between two marks. These are the mark that ends this one, and what follows it.
    std::optional<Entry::Kind> mark_;
    std::string_view rest_;
    std::int64_t frame_ = 0;
    bool over_ = false, warned_ = false;
};

}  // namespace corsac::replay
