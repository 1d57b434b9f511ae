#pragma once

// POSIX files. Everything here throws std::system_error.

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

namespace corsac::os {

template <class Result>
Result checked(Result result) {
    if (result < 0) throw std::system_error(errno, std::generic_category());
    return result;
}

class Descriptor {
public:
    explicit Descriptor(int number) : number_(checked(number)) {}
    Descriptor(const std::string& path, int flags) : Descriptor(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
    ~Descriptor() {
        if (number_ >= 0) close(number_);
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    int number() const { return number_; }
    int release() { return std::exchange(number_, -1); }
    // It names the open file, even one that has no other name.
    std::string path() const { return "/proc/self/fd/" + std::to_string(number_); }

    void write(std::string_view bytes) const {
        while (!bytes.empty())
            bytes.remove_prefix(checked(TEMP_FAILURE_RETRY(::write(number_, bytes.data(), bytes.size()))));
    }

    // Some file systems cannot sync a folder, and say so with EINVAL.
    void sync() const {
        if (fsync(number_) != 0 && errno != EINVAL) checked(-1);
    }

private:
    int number_;
};

}  // namespace corsac::os
