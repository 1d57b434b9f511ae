#pragma once

#include <cstdint>

namespace corsac {

// While one lives, this thread's fresh seeds and clock are made up, so that a test sees the same game every time.
// Of several, the one that was last resumed counts.
class Rehearsal {
public:
    explicit Rehearsal(std::int64_t seed);
    ~Rehearsal();
    Rehearsal(const Rehearsal&) = delete;
    Rehearsal& operator=(const Rehearsal&) = delete;

    static Rehearsal* current();
    void resume();

    std::int64_t nextSeed();
    // Each reading takes a microsecond, so that a loop which waits for the clock ends.
    double now() { return seconds_ += 1e-6; }
    void pass(double seconds) { seconds_ += seconds; }

private:
    std::uint64_t seed_;
    double seconds_ = 0;
};

}  // namespace corsac
