#include "os/shared_mutex.hpp"

#include <shared_mutex>

namespace corsac::os {

struct SharedMutex::Native : std::shared_mutex {};

SharedMutex::SharedMutex() : native_(std::make_unique<Native>()) {}
SharedMutex::~SharedMutex() = default;

void SharedMutex::lock() { native_->lock(); }
void SharedMutex::unlock() { native_->unlock(); }
void SharedMutex::lock_shared() { native_->lock_shared(); }
void SharedMutex::unlock_shared() { native_->unlock_shared(); }

}  // namespace corsac::os
