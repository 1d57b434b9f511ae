#include "pack/kinds.hpp"

#include "files/read.hpp"
#include "pack/ignore.hpp"
#include "replay/format.hpp"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <set>

namespace corsac::pack {

namespace fs = std::filesystem;

namespace {

std::string lowered(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return lower;
}

std::string startOf(const fs::path& file, std::size_t size) {
    std::string start(size, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    return start;
}

bool isHome(const fs::path& folder) {
    std::error_code error;
    const char* home = std::getenv("HOME");
    const auto holds = [&](const char* name) { return fs::exists(folder / name, error); };
    return (home && fs::equivalent(folder, home, error)) || folder.parent_path() == "/home" ||
           std::ranges::any_of(std::array{".bash_history", ".bashrc", ".profile", ".ssh", ".zshrc"}, holds);
}

}  // namespace

std::string extensionOf(std::string_view path) {
    const std::size_t dot = path.find_last_of("./");
    return dot == std::string_view::npos || path[dot] == '/' ? "" : lowered(path.substr(dot));
}

bool isAsset(std::string_view path) {
    static const std::set<std::string> extensions = {".png",  ".jpg", ".jpeg", ".wav",  ".ogg",  ".opus", ".mp3",
                                                     ".flac", ".obj", ".mtl",  ".glb",  ".gltf", ".bin",  ".vox",
                                                     ".ttf",  ".otf", ".ttc",  ".glsl", ".vert", ".frag", ".track"};
    return extensions.contains(extensionOf(path));
}

bool isLeftover(const std::string& name, bool isFolder) {
    static const IgnoreRules leftovers(
        "*~\n~$*\n\\#*#\n*.bak\n*.bak[0-9]*\n*.bak.*\n*[-_]bak\n*.old\n*.old[0-9]\n*.lua.[0-9]\n*.backup\n*.bk\n*.bkp\n"
        "backup/\nbackups/\n* copy.lua\n* copy [0-9].lua\n*(copy).lua\n*.orig\n*.rej\n*.sw[op]\n*.tmp\n"
        "*.temp\n*.autosave\n*-autosave.kra\n*.lua.save\n*.blend[0-9]\n*.blend[0-9][0-9]\n*.crdownload\n*.log\n"
        "*.sync-conflict-*\n*conflicted copy*\nnohup.out\nthumbs.db\ndesktop.ini\n__macosx/\n__pycache__/\n");
    return leftovers.on(lowered(name), isFolder) == IgnoreRules::Verdict::Ignore;
}

bool isSecret(const std::string& name) {
    static const IgnoreRules secrets(
        "id_rsa\nid_dsa\nid_ecdsa\nid_ed25519\n*.env\n*.pem\n*.p12\n*.pfx\n*.ppk\n*.jks\n*.keystore\n*.kdbx\n");
    return secrets.on(lowered(name), false) == IgnoreRules::Verdict::Ignore;
}

bool isFrame(std::string_view name) {
    const std::size_t digits = name.find_first_not_of("0123456789");
    return digits == 6 && name.substr(digits) == ".png";
}

bool isRecording(const fs::path& file) { return startOf(file, replay::signature.size()) == replay::signature; }

bool isCoreDump(const fs::path& file) {
    constexpr std::size_t typeAt = 16;
    constexpr char coreType = 4;
    if (!file.filename().string().starts_with("core")) return false;
    const std::string start = startOf(file, typeAt + 1);
    return start.starts_with("\177ELF") && start[typeAt] == coreType;
}

bool isPersonalFolder(const fs::path& folder) {
    std::error_code error;
    if (isHome(folder) || folder == folder.root_path() || folder == "/home" || folder == "/tmp" ||
        fs::equivalent(folder, fs::temp_directory_path(error), error))
        return true;
    const fs::path home = folder.parent_path();
    if (!isHome(home)) return false;
    static const std::set<std::string> usual = {"Desktop", "Documents", "Downloads", "Music", "Pictures", "Videos"};
    // That file has their names in the user's language.
    const std::string name = folder.filename(), translated = files::read(home / ".config/user-dirs.dirs").value_or("");
    return usual.contains(name) || name.starts_with('.') || translated.find("$HOME/" + name + '"') != std::string::npos;
}

}  // namespace corsac::pack
