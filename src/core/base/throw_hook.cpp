// The linker sends every `throw` in the program through here (--wrap), since the stack is gone by the `catch`.

#include "base/caller.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

[[noreturn]] void __real___cxa_throw(void* exception, std::type_info* type, void (*destroy)(void*));

[[noreturn]] void __wrap___cxa_throw(void* exception, std::type_info* type, void (*destroy)(void*)) {
    corsac::noteThrow(exception, *type);
    __real___cxa_throw(exception, type, destroy);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
