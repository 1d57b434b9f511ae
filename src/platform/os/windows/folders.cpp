#include "os/folders.hpp"

#include "os/path.hpp"
#include "os/windows/win32.hpp"

#include <objbase.h>
#include <shlobj.h>

namespace corsac::os {

namespace {

// The variable comes first, so that a launcher or a test can move the folder.
std::string knownFolder(const wchar_t* name, REFKNOWNFOLDERID id) {
    if (std::string named = text(variable(name)); isRooted(named)) return named;
    wchar_t* known = nullptr;
    const bool found = SUCCEEDED(SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &known));
    const std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)> owner(known, CoTaskMemFree);
    return found ? text(known) : "";
}

}  // namespace

std::string userDataFolder() { return knownFolder(L"APPDATA", FOLDERID_RoamingAppData); }

std::string userCacheFolder() { return knownFolder(L"LOCALAPPDATA", FOLDERID_LocalAppData); }

std::string homeFolder() { return knownFolder(L"USERPROFILE", FOLDERID_Profile); }

const char* const dataFolderVariables = "APPDATA";
const char* const temporaryFolderVariable = "TMP";

}  // namespace corsac::os
