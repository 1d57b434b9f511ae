// LÖVE exports PhysicsFS, and libraries that list folders outside the game call these three through the FFI.

#include "love/filesystem/places.hpp"
#include "script/boundary.hpp"

// NOLINTBEGIN(readability-identifier-naming)

extern "C" int PHYSFS_mount(const char* path, const char* at, int appends) {
    bool isMounted = false;
    corsac::script::guarded(
        [&] { isMounted = path && corsac::love::filesystem::mountAnywhere(path, at ? at : "", appends != 0); });
    return isMounted ? 1 : 0;
}

extern "C" int PHYSFS_unmount(const char* path) {
    bool wasMounted = false;
    corsac::script::guarded([&] { wasMounted = path && corsac::love::filesystem::unmountAnywhere(path); });
    return wasMounted ? 1 : 0;
}

extern "C" const char* PHYSFS_getMountPoint(const char* path) {
    thread_local std::optional<std::string> point;
    corsac::script::guarded([&] { point = corsac::love::filesystem::mountPoint(path ? path : ""); });
    return point ? point->c_str() : nullptr;
}

// NOLINTEND(readability-identifier-naming)
