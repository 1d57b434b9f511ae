#include "pack/libraries.hpp"

#include "os/path.hpp"
#include "pack/kinds.hpp"
#include "pack/process.hpp"

#include <algorithm>
#include <filesystem>
#include <sstream>

namespace corsac::pack {

namespace {

// A process holds one library of each name, and the player's graphics driver and sound plug-ins are loaded into ours.
// They were built against the player's versions of these, so an older copy from us would keep them from loading.
// tools/prove-pack and docs/packing.md name the Debian packages.
constexpr std::string_view fromLinux[] = {
    // glibc, and GCC's runtime
    "libc", "libm", "libdl", "librt", "libpthread", "libresolv", "libmvec", "libutil", "libstdc++", "libgcc_s",
    // What Mesa's and NVIDIA's drivers use
    "libvulkan", "libdrm", "libgbm", "libz", "libzstd", "libexpat", "libffi", "libudev",
    // Clients of the display and sound servers
    "libX11", "libX11-xcb", "libxcb", "libXext", "libXcursor", "libXi", "libXfixes", "libXrandr", "libXrender",
    "libwayland-client", "libwayland-cursor", "libwayland-egl", "libxkbcommon", "libasound", "libpulse", "libdbus-1"};

// The parts of Windows that games commonly use, and the loader that comes with a graphics driver.
constexpr std::string_view fromWindows[] = {
    "advapi32", "avrt",     "bcrypt",   "bcryptprimitives", "cfgmgr32", "comctl32", "comdlg32", "crypt32",  "d3d11",
    "d3d12",    "dbghelp",  "dinput8",  "dnsapi",           "dsound",   "dwmapi",   "dwrite",   "dxgi",     "gdi32",
    "hid",      "imm32",    "iphlpapi", "kernel32",         "msvcrt",   "mswsock",  "ncrypt",   "ntdll",    "ole32",
    "oleaut32", "opengl32", "powrprof", "propsys",          "psapi",    "rpcrt4",   "secur32",  "setupapi", "shcore",
    "shell32",  "shlwapi",  "ucrtbase", "user32",           "userenv",  "uxtheme",  "version",  "vulkan-1", "winhttp",
    "wininet",  "winmm",    "ws2_32",   "wsock32",          "xinput1_4"};

bool isFromTheSystem(const std::string& name, os::System system) {
    if (system == os::System::Linux)
        return name.starts_with("ld-linux") || std::ranges::count(fromLinux, name.substr(0, name.find(".so"))) > 0;
    const std::string stem = lowered(name.substr(0, name.rfind('.')));
    return stem.starts_with("api-ms-win-") || std::ranges::count(fromWindows, stem) > 0;
}

// Windows overlooks letter case.
Libraries::const_iterator findLibrary(const Libraries& libraries, const std::string& name, os::System system) {
    if (system == os::System::Linux) return libraries.find(name);
    return std::ranges::find_if(libraries,
                                [&](const auto& library) { return lowered(library.first) == lowered(name); });
}

}  // namespace

Libraries librariesIn(const std::string& folder) {
    Libraries libraries;
    std::error_code absent;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder, absent))
        if (const std::string name = os::text(entry.path().filename()); isLibraryName(name))
            libraries[name] = os::text(entry.path());
    return libraries;
}

Libraries librariesLoadedBy(const std::string& program) {
    Libraries libraries;
    std::istringstream lines(runTool({"ldd", program}, "which finds the program's libraries; install it").output);
    // A line reads "\tNAME => PATH (0xADDRESS)".
    for (std::string line; std::getline(lines, line);) {
        const std::size_t arrow = line.find(" => /"), path = arrow + 4;
        if (arrow != std::string::npos)
            libraries[line.substr(1, arrow - 1)] = line.substr(path, line.rfind(" (") - path);
    }
    return libraries;
}

std::vector<std::string> addNeeded(const Binary& binary, const Libraries& available, Libraries& carried) {
    const os::System system = binary.platform.system;
    std::vector<std::string> missing;
    for (const std::string& name : binary.needs) {
        if (isFromTheSystem(name, system) || findLibrary(carried, name, system) != carried.end()) continue;
        const auto found = findLibrary(available, name, system);
        const std::optional<Binary> library = found == available.end() ? std::nullopt : readBinaryFile(found->second);
        if (!library || library->platform != binary.platform) {
            missing.push_back(name);
            continue;
        }
        carried.insert(*found);
        for (std::string& other : addNeeded(*library, available, carried)) missing.push_back(std::move(other));
    }
    return missing;
}

}  // namespace corsac::pack
