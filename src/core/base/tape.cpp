#include "base/tape.hpp"

namespace corsac::tape {

namespace {

Mode processMode = Mode::Off;
thread_local Deck* threadDeck = nullptr;

}  // namespace

void insert(Deck* deck, Mode mode) {
    threadDeck = deck;
    processMode = mode;
}

Mode mode() { return processMode; }
Deck* deck() { return threadDeck; }

Bypass::Bypass() : deck_(std::exchange(threadDeck, nullptr)) {}
Bypass::~Bypass() { threadDeck = deck_; }

}  // namespace corsac::tape
