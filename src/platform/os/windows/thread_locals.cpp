// When a thread ends, MinGW frees its thread_local objects and runs their destructors in the order in which each of
// those two services was first used. Left alone, that destroys objects that are already freed.

#include <cxxabi.h>

extern "C" [[gnu::constructor(101)]] void corsacOrderThreadExit() {
    abi::__cxa_thread_atexit([](void* /*nothing*/) {}, nullptr, nullptr);
}
