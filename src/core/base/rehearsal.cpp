#include "base/rehearsal.hpp"

#include <utility>
#include <vector>

namespace corsac {

namespace {

thread_local std::vector<Rehearsal*> living;

}  // namespace

Rehearsal::Rehearsal(std::int64_t seed) : seed_(seed) { resume(); }
Rehearsal::~Rehearsal() { std::erase(living, this); }

Rehearsal* Rehearsal::current() { return living.empty() ? nullptr : living.back(); }

void Rehearsal::resume() {
    std::erase(living, this);
    living.push_back(this);
}

// The first is the seed itself. The step keeps the later ones apart from those of the seeds beside it.
std::int64_t Rehearsal::nextSeed() {
    return static_cast<std::int64_t>(std::exchange(seed_, seed_ + 0x9e3779b97f4a7c15));
}

}  // namespace corsac
