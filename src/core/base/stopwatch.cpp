#include "base/stopwatch.hpp"

#include <chrono>

namespace corsac {

namespace {

std::int64_t nowNs() { return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count(); }

}  // namespace

Stopwatch::Stopwatch() : startNs_(nowNs()) {}

double Stopwatch::ms() const { return static_cast<double>(nowNs() - startNs_) * 1e-6; }

}  // namespace corsac
