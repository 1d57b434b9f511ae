#pragma once

#include "base/caller.hpp"
#include "support/expect.hpp"

#include <fstream>
#include <functional>

#ifdef _WIN32
// Wine puts no cap on a process, so only the refusal is checked.
inline void expectRefusedUnderCap(const std::string& reason, const std::function<void()>& body, int /*mebibytes*/ = 0) {
    EXPECT_TRUE(failsWith(reason, body));
}
#else
#include <sys/resource.h>
#include <unistd.h>

// Expects `body` to throw a corsac::Error that holds `reason`, in a child process that may take only so many more MiB.
// The child is also stopped after a minute of processor time, where it should need about a second.
inline void expectRefusedUnderCap(const std::string& reason, const std::function<void()>& body, int mebibytes = 64) {
    const auto child = [&] {
        corsac::disableGameLines();
        rlim_t pages = 0;
        std::ifstream("/proc/self/statm") >> pages;
        const rlim_t bytes = pages * sysconf(_SC_PAGESIZE) + (static_cast<rlim_t>(mebibytes) << 20);
        const rlimit memory{bytes, bytes}, seconds{60, 60};
        if (setrlimit(RLIMIT_CPU, &seconds) != 0) _exit(2);
#ifndef __SANITIZE_ADDRESS__  // which keeps freed memory
        if (setrlimit(RLIMIT_AS, &memory) != 0) _exit(2);
#endif
        static_cast<void>(memory);
        const testing::AssertionResult result = failsWith(reason, body);
        std::fprintf(stderr, "%.500s", result.message());
        _exit(result ? 0 : 1);
    };
    EXPECT_EXIT(child(), testing::ExitedWithCode(0), "") << "expected: " << reason;
}
#endif

inline std::string repeated(std::string_view text, std::size_t count) {
    const std::size_t size = text.size() * count;
    std::string all(text.substr(0, size));
    while (all.size() < size) all.append(all, 0, size - all.size());
    return all;
}

// Joins what `make` gives for 0 to count - 1.
inline std::string numbered(int count, const std::function<std::string(int)>& make) {
    std::string all;
    for (int i = 0; i < count; ++i) all += make(i);
    return all;
}

// `number` as `size` bytes.
inline std::string littleEndian(std::uint64_t number, int size = 4) {
    return numbered(size, [&](int i) { return std::string(1, static_cast<char>(number >> 8 * i)); });
}

inline std::string bigEndian(std::uint64_t number, int size = 4) {
    const std::string bytes = littleEndian(number, size);
    return {bytes.rbegin(), bytes.rend()};
}
