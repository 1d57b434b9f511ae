#include "storage/site.hpp"

#include "base/fail.hpp"
#include "files/user.hpp"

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

std::string fileIdText(const fs::path& path) {
    const std::optional<files::FileId> id = files::fileIdOf(path);
    return id ? fmt::format("{}@{}", id->number, id->madeNs) : "";
}

std::string firstWord(const std::string& label) {
    std::string word;
    for (const unsigned char c : label) {
        if (c < 0x80 && !std::isalpha(c)) break;
        word += static_cast<char>(c < 0x80 ? std::tolower(c) : c);
    }
    return word;
}

}  // namespace

std::string labelOf(const Game& game) {
    if (game.kind == Game::Kind::Packed || game.kind == Game::Kind::Program)
        return game.label.empty() ? game.name : game.label;
    fs::path path = game.path;
    if (game.kind == Game::Kind::Script) return path.stem();
    constexpr std::array<std::string_view, 6> plain{"app", "code", "game", "lua", "source", "src"};
    return (std::ranges::count(plain, path.filename().string()) > 0 ? path.parent_path() : path).filename();
}

Site siteOf(const Game& game) {
    const fs::path path = game.path;
    const std::string around = game.kind == Game::Kind::Folder ? "" : fileIdText(path.parent_path());
    return {.path = game.path,
            .fileId = fileIdText(path),
            .slot = around.empty() ? "" : around + "/" + path.filename().string(),
            .code = codeOf(path),
            .label = labelOf(game),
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

bool areAlike(const std::string& label, const std::string& other) { return firstWord(label) == firstWord(other); }

std::string withoutVersions(const std::string& path) {
    static const std::regex version(R"([-_ ]?v?\d+(\.\d+)+)");
    return std::regex_replace(path, version, "");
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
