#include "os/shared_mutex.hpp"

#include "os/windows/win32.hpp"

namespace corsac::os {

struct SharedMutex::Native {
    SRWLOCK lock = SRWLOCK_INIT;
};

SharedMutex::SharedMutex() : native_(std::make_unique<Native>()) {}
SharedMutex::~SharedMutex() = default;

void SharedMutex::lock() { AcquireSRWLockExclusive(&native_->lock); }
void SharedMutex::unlock() { ReleaseSRWLockExclusive(&native_->lock); }
void SharedMutex::lock_shared() { AcquireSRWLockShared(&native_->lock); }
void SharedMutex::unlock_shared() { ReleaseSRWLockShared(&native_->lock); }

}  // namespace corsac::os
