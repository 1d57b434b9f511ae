#include "storage/site.hpp"

#include "base/fail.hpp"
#include "os/file.hpp"
#include "os/path.hpp"

#include <corsac/error.hpp>

#include <zlib.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <fstream>
#include <regex>

namespace corsac::storage {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t maxLabelBytes = 64;
constexpr std::size_t sampledLines = 64;

std::uint32_t crcOf(std::string_view bytes) {
    return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

// Its two ends are enough for a large one: an executable starts with its build's id, and a zip ends with checksums.
std::uint64_t checksumOfFile(const fs::path& path) {
    constexpr std::uintmax_t endBytes = 256 << 10;
    std::error_code unreadable;
    const std::uintmax_t size = fs::file_size(path, unreadable);
    if (unreadable) return 0;
    const auto count = static_cast<std::streamsize>(std::min(size, endBytes));
    std::string ends(2 * count, '\0');
    std::ifstream file(path, std::ios::binary);
    file.read(ends.data(), count).seekg(-count, std::ios::end).read(ends.data() + count, count);
    return size << 32 | crcOf(ends);
}

std::set<std::uint32_t> sampleOfLines(const fs::path& script) {
    std::set<std::uint32_t> sample;
    std::ifstream file(script, std::ios::binary);
    for (std::string line; std::getline(file, line);) {
        std::erase_if(line, [](unsigned char c) { return c <= ' '; });
        // Every script has lines such as "end".
        if (line.size() >= 8) sample.insert(crcOf(line));
        if (sample.size() > sampledLines) sample.erase(*sample.rbegin());
    }
    return sample;
}

// About what share of all their lines two scripts have in common. It is 0 for scripts too short to tell.
double likenessOf(const Site& one, const Site& other) {
    std::set<std::uint32_t> all = one.lines;
    all.insert(other.lines.begin(), other.lines.end());
    while (all.size() > sampledLines) all.erase(*all.rbegin());
    const auto common =
        std::ranges::count_if(all, [&](auto line) { return one.lines.contains(line) && other.lines.contains(line); });
    return common < 8 ? 0 : static_cast<double>(common) / static_cast<double>(all.size());
}

std::string fileIdText(const fs::path& path) {
    const std::optional<os::FileId> id = os::fileIdOf(os::text(path));
    return id ? fmt::format("{}@{}", id->number, id->madeNs) : "";
}

// The first word that says which game is meant, in lower case. "my-game-2" has none.
std::string tellingWord(const std::string& label) {
    static const std::set<std::string> plain{"app",  "demo",   "example", "game", "init", "jam",
                                             "main", "my",     "new",     "out",  "play", "project",
                                             "run",  "sketch", "src",     "test", "the",  "untitled"};
    std::string word;
    for (const unsigned char c : label + " ") {
        if (c >= 0x80 || std::isalpha(c)) {
            word += static_cast<char>(c < 0x80 ? std::tolower(c) : c);
        } else {
            if (word.size() > 1 && !plain.contains(word)) break;
            word.clear();
        }
    }
    return word;
}

// A browser numbers a second download.
std::string withoutNumbers(const std::string& name) {
    static const std::regex number(R"( ?\(\d+\))");
    return std::regex_replace(withoutVersions(name), number, "");
}

// The path without the folders that are named after the game, such as "fox-linux (1)".
fs::path placeOf(const Site& site) {
    fs::path place;
    for (const fs::path& folder : fs::path(site.path).parent_path())
        if (!areAlike(os::text(folder), site.label)) place /= folder;
    return place / withoutNumbers(os::text(fs::path(site.path).filename()));
}

bool hasPlainName(const fs::path& folder) {
    constexpr std::array<std::string_view, 6> plain{"app", "code", "game", "lua", "source", "src"};
    return std::ranges::count(plain, os::text(folder.filename())) > 0;
}

}  // namespace

std::string labelOf(const Game& game) {
    if (game.kind == Game::Kind::Packed || game.kind == Game::Kind::Program)
        return game.label.empty() ? game.name : game.label;
    const fs::path path = game.path;
    if (game.kind == Game::Kind::Script) return os::text(path.stem());
    return os::text((hasPlainName(path) ? path.parent_path() : path).filename());
}

Site siteOf(const Game& game) {
    const fs::path path = game.path;
    const std::string around = game.kind == Game::Kind::Folder ? "" : fileIdText(path.parent_path());
    return {.path = game.path,
            .fileId = fileIdText(path),
            .slot = around.empty() ? "" : around + "/" + os::text(path.filename()),
            .code = codeOf(path),
            .label = labelOf(game),
            .source = fs::path(game.source).has_root_directory() ? game.source : "",
            .lines = game.kind == Game::Kind::Script ? sampleOfLines(path) : std::set<std::uint32_t>(),
            .isSource = game.kind == Game::Kind::Folder || game.kind == Game::Kind::Script,
            .hasIdentity = game.identity.has_value()};
}

std::string codeOf(const fs::path& path) {
    std::uint64_t sum = checksumOfFile(path);
    std::error_code notAFolder;
    for (const fs::path& folder : {path, path / "src"})
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, notAFolder))
            if (entry.path().extension() == ".lua") sum += checksumOfFile(entry);
    return sum == 0 ? "" : fmt::format("{:x}", sum);
}

bool areAlike(const std::string& label, const std::string& other) {
    const std::string word = tellingWord(label);
    return word.empty() ? withoutVersions(label) == withoutVersions(other) : word == tellingWord(other);
}

std::string withoutVersions(const std::string& path) {
    static const std::regex version(R"([-_ ]?v?\d+(\.\d+)+|[-_ ]v\d+|[-_]?([Dd]ebug|[Rr]elease)(?=/))");
    return std::regex_replace(path, version, "");
}

bool isVersionOf(const Site& earlier, bool isGone, const Site& site) {
    if (withoutVersions(earlier.path) == withoutVersions(site.path)) return true;
    // While the earlier script is there, one that is much like it may be another game that began as its copy.
    if (isGone && !earlier.hasIdentity && likenessOf(earlier, site) >= 0.7) return true;
    if (withoutNumbers(earlier.label) != withoutNumbers(site.label)) return false;
    // An executable is all of a game's code, which a script need not be.
    if (!site.isSource && earlier.code == site.code) return true;
    // Many games are built at a path as short as /app/src/main.cpp, in containers.
    const fs::path source = fs::path(site.source).relative_path();
    const bool isTelling = !tellingWord(site.label).empty();
    if (!source.empty() && earlier.source == site.source && (isTelling || std::ranges::distance(source) > 3))
        return true;
    if (!isTelling) return false;
    return (isGone && !earlier.hasIdentity) || placeOf(earlier) == placeOf(site) ||
           fs::path(site.path).parent_path() == earlier.path;
}

bool resembles(const Site& earlier, const Site& site) {
    const bool isNamesake = withoutNumbers(earlier.label) == withoutNumbers(site.label);
    return earlier.isSource == site.isSource && !earlier.hasIdentity &&
           (isNamesake || likenessOf(earlier, site) >= 0.5);
}

bool isRenamed(const Site& site) {
    const fs::path path = site.path;
    if (!site.isSource || site.slot.empty()) return false;
    std::error_code unreadable;
    // An editor may keep the old file as its backup, under another extension.
    return std::ranges::any_of(fs::directory_iterator(path.parent_path(), unreadable), [&](const fs::path& other) {
        return other != path && other.extension() == path.extension() && fileIdText(other) == site.fileId;
    });
}

std::vector<Site> twinsOf(const Game& game) {
    if (game.kind != Game::Kind::Folder || !game.identity) return {};
    const fs::path path = game.path, project = hasPlainName(path) ? path.parent_path() : path;
    std::vector<Site> twins;
    std::error_code unreadable;
    for (const fs::path& beside : fs::directory_iterator(project.parent_path(), unreadable)) {
        Game other{.path = os::text(project == path ? beside : beside / path.filename())};
        try {
            other.identity = readIdentity(other);
        } catch (const Error&) {
            continue;  // it is for that game to report
        }
        if (other.identity && other.identity->id == game.identity->id) twins.push_back(siteOf(other));
    }
    return twins;
}

fs::path repositoryOf(fs::path path) {
    for (std::error_code unreadable; path.has_relative_path(); path = path.parent_path())
        if (fs::exists(path / ".git", unreadable)) return path;
    return {};
}

std::string idInRepository(const Site& site) {
    // Only the owner and the name count, since the rest differs between SSH, HTTPS and a build server.
    static const std::regex url(R"(\s*url = .*?([^/:]+/[^/]+?)(\.git)?/?\s*)");
    const fs::path top = repositoryOf(site.path);
    if (!site.isSource || top.empty()) return {};
    std::ifstream config(top / ".git/config");
    std::smatch match;
    bool isOrigin = false;
    for (std::string line; std::getline(config, line);) {
        if (line.starts_with('[')) isOrigin = line.starts_with("[remote \"origin\"]");
        if (isOrigin && std::regex_match(line, match, url))
            return makeId(site.label, match.str(1) + "/" + os::text(fs::path(site.path).lexically_relative(top)));
    }
    return {};
}

std::string makeId(const std::string& label, const std::string& salt) {
    // Plain ASCII goes into JSON and onto any disk, wherever it is cut.
    std::string start;
    for (const unsigned char c : label.substr(0, maxLabelBytes))
        if (c < 0x80 && std::isalnum(c))
            start += static_cast<char>(c);
        else if (!start.empty() && start.back() != '-')
            start += '-';
    if (start.empty()) start = "game";
    return fmt::format("{}{}{:08x}", start, start.ends_with('-') ? "" : "-", crcOf(salt));
}

}  // namespace corsac::storage
