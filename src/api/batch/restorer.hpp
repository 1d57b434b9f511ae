#pragma once

#include <utility>

namespace corsac::api {

// Gives a variable another value for as long as this lives.
template <class Value>
class Restorer {
public:
    Restorer(Value& variable, Value value) : variable_(variable), before_(std::exchange(variable, std::move(value))) {}
    Restorer(const Restorer&) = delete;
    Restorer& operator=(const Restorer&) = delete;
    ~Restorer() { variable_ = std::move(before_); }

private:
    Value& variable_;
    Value before_;
};

}  // namespace corsac::api
