#include "pack/kinds.hpp"

#include "files/read.hpp"
#include "os/folders.hpp"
#include "os/path.hpp"
#include "pack/binary.hpp"
#include "pack/ignore.hpp"
#include "replay/format.hpp"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <set>

namespace corsac::pack {

namespace fs = std::filesystem;

namespace {

std::string startOf(const fs::path& file, std::size_t size) {
    std::string start(size, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    return start;
}

bool isHome(const fs::path& folder) {
    std::error_code error;
    const std::string home = os::homeFolder();
    const auto holds = [&](const char* name) { return fs::exists(folder / name, error); };
    return (!home.empty() && fs::equivalent(folder, home, error)) || folder.parent_path() == "/home" ||
           std::ranges::any_of(std::array{".bash_history", ".bashrc", ".profile", ".ssh", ".zshrc", "NTUSER.DAT"},
                               holds);
}

}  // namespace

std::string lowered(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return lower;
}

std::string extensionOf(std::string_view path) {
    const std::size_t dot = path.find_last_of("./");
    return dot == std::string_view::npos || path[dot] == '/' ? "" : lowered(path.substr(dot));
}

bool isAsset(std::string_view path) {
    static const std::set<std::string> extensions = {
        ".png",  ".webp",  ".bmp", ".tga",  ".jpg",  ".jpeg", ".wav", ".ogg", ".opus", ".mp3",  ".flac",
        ".obj",  ".mtl",   ".glb", ".gltf", ".bin",  ".vox",  ".ttf", ".otf", ".ttc",  ".glsl", ".vert",
        ".frag", ".track", ".dds", ".ktx",  ".ktx2", ".pvr",  ".pkm", ".exr", ".hdr"};
    return extensions.contains(extensionOf(path));
}

bool isLibraryName(std::string_view path) {
    static const IgnoreRules libraries("*.so\n*.so.[0-9]*\n*.dll\n*.dylib\n");
    return libraries.on(lowered(path), false) == IgnoreRules::Verdict::Ignore;
}

bool isPartOfBuild(const fs::path& path, bool isFolder) {
    static const IgnoreRules parts("*.[cho]\n*.cc\n*.hh\n*.[chit]pp\n*.[ch]xx\n*.cppm\n*.ixx\n*.inl\n*.rc\n*."
                                   "cmake\ncmakelists.txt\ncmake*presets.json\n"
                                   "cmakecache.txt\ncmakefiles/\n_deps/"
                                   "\nmakefile\nmeson.build\n*.ninja\ncompile_commands.json\n*.sln\n*.vcxproj*\n"
                                   "*.a\n*.lib\n*.pdb\n*.gch\n*.pch\n");
    const std::string name = os::text(path.filename());
    if (parts.on(lowered(name), isFolder) == IgnoreRules::Verdict::Ignore) return true;
    if (isFolder)
        return files::exists(os::text(path / "CMakeCache.txt")) || files::exists(os::text(path / "build.ninja"));
    return !isLibraryName(name) && readBinaryFile(os::text(path)).has_value();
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
    if (!os::text(file.filename()).starts_with("core")) return false;
    const std::string start = startOf(file, typeAt + 1);
    return start.starts_with("\177ELF") && start[typeAt] == coreType;
}

bool isPersonalFolder(const fs::path& folder) {
    std::error_code error;
    if (isHome(folder) || folder == folder.root_path() || folder == "/home" || folder == "/tmp" ||
        fs::equivalent(folder, fs::temp_directory_path(error), error))
        return true;
    // Windows may keep the usual folders one step further down, in OneDrive's.
    const fs::path parent = folder.parent_path();
    const fs::path home = os::text(parent.filename()).starts_with("OneDrive") ? parent.parent_path() : parent;
    if (!isHome(home)) return false;
    static const std::set<std::string> usual = {"Desktop",  "Documents", "Downloads", "Music",
                                                "OneDrive", "Pictures",  "Videos"};
    // That file has their names in the user's language.
    const std::string name = os::text(folder.filename());
    const std::string translated = files::read(os::text(home / ".config/user-dirs.dirs")).value_or("");
    return usual.contains(name) || name.starts_with('.') || translated.find("$HOME/" + name + '"') != std::string::npos;
}

}  // namespace corsac::pack
