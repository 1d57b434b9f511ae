#include "pack/libraries.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include <dlfcn.h>
#include <link.h>

namespace corsac::pack {

namespace {

// A process holds one library of each name, and the player's graphics driver and sound plug-ins are loaded into ours.
// They were built against the player's versions of these, so an older copy from us would keep them from loading.
// tools/prove-pack and docs/packing.md name the Debian packages.
constexpr std::string_view fromTheSystem[] = {
    // glibc, and GCC's runtime
    "libc", "libm", "libdl", "librt", "libpthread", "libresolv", "libmvec", "libstdc++", "libgcc_s",
    // What Mesa's and NVIDIA's drivers use
    "libvulkan", "libdrm", "libgbm", "libz", "libzstd", "libexpat", "libffi", "libudev",
    // Clients of the display and sound servers
    "libX11", "libX11-xcb", "libxcb", "libXext", "libXcursor", "libXi", "libXfixes", "libXrandr", "libXrender",
    "libwayland-client", "libwayland-cursor", "libwayland-egl", "libxkbcommon", "libasound", "libpulse", "libdbus-1"};

bool isFromTheSystem(std::string_view name) {
    const std::string_view stem = name.substr(0, name.find(".so"));
    return name.starts_with("ld-linux") ||
           std::find(std::begin(fromTheSystem), std::end(fromTheSystem), stem) != std::end(fromTheSystem);
}

// Asking the loader gives the very files that this process runs on. A null name is the program.
const link_map& loaded(const char* name) {
    link_map* map = nullptr;
    void* handle = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    if (handle == nullptr || dlinfo(handle, RTLD_DI_LINKMAP, &map) != 0)
        fail("pack: cannot find the library {}; install Corsac again", name ? name : "of the program");
    return *map;
}

void addNeeded(const link_map& object, std::map<std::string, std::string>& found) {
    const char* strings = nullptr;
    for (const ElfW(Dyn)* entry = object.l_ld; entry->d_tag != DT_NULL; ++entry)
        if (entry->d_tag == DT_STRTAB) strings = reinterpret_cast<const char*>(entry->d_un.d_ptr);
    for (const ElfW(Dyn)* entry = object.l_ld; entry->d_tag != DT_NULL; ++entry) {
        if (entry->d_tag != DT_NEEDED) continue;
        const char* name = strings + entry->d_un.d_val;
        if (isFromTheSystem(name) || found.contains(name)) continue;
        const link_map& library = loaded(name);
        found[name] = std::filesystem::canonical(library.l_name);
        addNeeded(library, found);
    }
}

}  // namespace

std::vector<Library> librariesToCarry() {
    std::map<std::string, std::string> found;
    addNeeded(loaded(nullptr), found);
    std::vector<Library> libraries;
    libraries.reserve(found.size());
    for (const auto& [name, file] : found) libraries.push_back({name, file});
    return libraries;
}

}  // namespace corsac::pack
