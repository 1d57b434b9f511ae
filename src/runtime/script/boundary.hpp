#pragma once

// What every function of the C interface needs so that no exception reaches Lua.

#include <string>
#include <type_traits>

namespace corsac::script {

// Keeps the exception being handled for corsac_error_message and corsac_error_hint.
void rememberException() noexcept;

// Runs `body`. Gives 0, or 1 if it threw; Lua passes the result to `native.check`.
template <class Body>
[[gnu::always_inline]] inline int guarded(Body&& body) noexcept {
    try {
        body();
        return 0;
    } catch (...) {
        rememberException();
        return 1;
    }
}

// Moves what `make` returns to the heap, or gives null if it threw; Lua passes the result to `native.own`.
template <class Make>
std::invoke_result_t<Make>* created(Make&& make) noexcept {
    std::invoke_result_t<Make>* object = nullptr;
    guarded([&] { object = new std::invoke_result_t<Make>(make()); });
    return object;
}

// Keeps `bytes` until the next call, for Lua to copy with `native.result()`.
void setResult(std::string bytes) noexcept;

}  // namespace corsac::script
