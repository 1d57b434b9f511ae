#include "replay/player.hpp"

#include "base/fail.hpp"
#include "replay/ledger.hpp"
#include "replay/recorder.hpp"

namespace corsac::replay {

using Kind = Entry::Kind;

namespace {

// It is no departure when one of these is asked for more or less often. A game may well run a command only when it is
// not being replayed, and a recording need not have any of these channels.
bool isOptional(std::string_view channel) {
    return channel == Ledger::channel || channel == ":os.execute" || channel == ":stream";
}

}  // namespace

bool Player::Cursor::advance() {
    Unpacker entries(rest);
    bool found = false;
    while (!found && !entries.rest().empty()) {
        const Entry entry = takeEntry(entries);
        found = entry.kind >= Kind::Value && entry.channel == channel;
        if (found && entry.kind == Kind::Value) last = entry.bytes;
    }
    rest = entries.rest();
    return found;
}

Player::Player(Recording recording) : recording_(std::move(recording)), rest_(recording_.entries) {
    for (std::size_t i = 0; i < recording_.channels.size(); ++i) cursors_.emplace(recording_.channels[i], Cursor{i});
    nextStretch();
}

std::vector<std::string_view> Player::valuesOf(std::string_view channel) const {
    std::vector<std::string_view> values;
    if (const auto found = cursors_.find(channel); found != cursors_.end())
        for (Cursor all{.channel = found->second.channel, .rest = recording_.entries}; all.advance();)
            values.push_back(all.last.value_or(""));
    return values;
}

std::optional<std::string_view> Player::take(std::string_view channel) {
    if (over_) return std::nullopt;
    const auto found = cursors_.find(channel);
    if (found != cursors_.end() && found->second.advance()) return found->second.last;
    if (isOptional(channel)) return std::nullopt;
    if (!mark_) {
        // The recorder died in this stretch, and may have held some repeats.
        const bool guesses = found != cursors_.end() && found->second.guesses++ < maxUnwrittenBytes;
        return guesses ? found->second.last : std::nullopt;
    }
    differs(fmt::format("the game asks for \"{}\" more often", channel));
    return std::nullopt;
}

void Player::reject(std::string_view channel) { differs(fmt::format("its \"{}\" does not fit", channel)); }

bool Player::hasRunOut(std::string_view channel) const {
    if (over_ || mark_ == Kind::Frame) return over_;
    const auto found = cursors_.find(channel);
    return found == cursors_.end() || !Cursor(found->second).advance();
}

bool Player::beginFrame() {
    if (over_ || mark_ != Kind::Frame) return false;
    nextStretch();
    ++frame_;
    return true;
}

void Player::endRun() {
    // A run that is cut short, as by --frames, leaves a game to which the rest does not apply.
    over_ |= mark_ != Kind::EndOfRun;
    if (!over_) nextStretch();
}

void Player::nextStretch() {
    Unpacker entries(rest_);
    std::string_view stretch = rest_;
    mark_.reset();
    while (!mark_ && !entries.rest().empty())
        if (const Entry entry = takeEntry(entries); entry.isMark()) mark_ = entry.kind;
    rest_ = entries.rest();
    stretch.remove_suffix(rest_.size());

    for (auto& [name, cursor] : cursors_) {
        while (cursor.advance())
            if (!warned_ && !isOptional(name)) differs(fmt::format("the game asks for \"{}\" less often", name));
        cursor.rest = stretch;
    }
}

void Player::differs(const std::string& how) {
    if (std::exchange(warned_, true)) return;
    warn(fmt::format("--replay: the run departs from the recording {}: {}; the game or its files have changed, or it "
                     "depends on something that is not recorded",
                     frame_ == 0 ? "before its first frame" : fmt::format("in frame {}", frame_), how));
}

}  // namespace corsac::replay
