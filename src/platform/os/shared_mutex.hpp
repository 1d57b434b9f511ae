#pragma once

#include <memory>

namespace corsac::os {

// For std::shared_lock and std::unique_lock. MinGW's own shared mutex fails to lock when two threads are the first to
// use it at once, and a later writer may then wait for ever.
class SharedMutex {
public:
    SharedMutex();
    ~SharedMutex();
    SharedMutex(const SharedMutex&) = delete;
    SharedMutex& operator=(const SharedMutex&) = delete;

    void lock();
    void unlock();
    void lock_shared();
    void unlock_shared();

private:
    struct Native;

    std::unique_ptr<Native> native_;
};

}  // namespace corsac::os
