#include <corsac/storage.hpp>

#include "base/fail.hpp"
#include "base/outcome.hpp"
#include "base/settings.hpp"
#include "files/read.hpp"
#include "files/user.hpp"
#include "files/write.hpp"
#include "os/path.hpp"
#include "os/process.hpp"
#include "storage/backup.hpp"
#include "storage/file.hpp"
#include "storage/format.hpp"
#include "storage/home.hpp"
#include "storage/names.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

namespace corsac::storage {

namespace fs = std::filesystem;

namespace {

constexpr const char* jsonExtension = ".json";
constexpr std::array<std::string_view, 2> extensions{jsonExtension, terrainExtension};

struct Place {
    std::string identity;  // empty until the game sets one
    std::string programSource;
    bool isTemporary = false;
    std::optional<files::TemporaryFolder> temporary;  // made when it is first needed
    std::optional<Game> game;                         // a C++ program unless the command says otherwise
    std::optional<Home> home;                         // found when it is first needed
};

Place& place() {
    static Place instance;
    return instance;
}

const Game& runningGame() {
    std::optional<Game>& game = place().game;
    if (game) return *game;
    const bool isNamed = settings().gameName != Settings().gameName;
    return game.emplace(Game{.kind = Game::Kind::Program,
                             .path = os::programPath(),
                             .name = isNamed ? settings().gameName : os::programName(),
                             .source = place().programSource});
}

Home& home() {
    std::optional<Home>& home = place().home;
    if (!home || home->root() != savesRoot()) home.emplace(runningGame(), savesRoot());
    return *home;
}

// Whatever a replay does that the recording did not, it does in a temporary folder.
bool isAway() { return place().isTemporary || tape::isReplay(); }

fs::path temporaryRoot() {
    std::optional<files::TemporaryFolder>& temporary = place().temporary;
    if (!temporary) temporary.emplace();
    return fs::path(temporary->path()) / "corsac";
}

// Comes before the first file is written to `folder()`.
void makeFolder() {
    if (isAway()) return;
    if (place().identity.empty())
        home().claim();
    else
        reserveFolder(folder());
}

// Calls `body` with the path of a save, and puts the call in front of any error.
template <class Body>
auto withFile(const char* call, const std::string& name, std::string_view extension, Body body) {
    checkName(call, name);
    try {
        return body(fs::path(pathIn(folder(), name + std::string(extension))));
    } catch (const Error& error) {
        fail("{}: \"{}\": {}", call, name, error.message());
    } catch (const fs::filesystem_error& error) {
        fail("{}: \"{}\": cannot use {} ({}); check the folder and its permissions", call, name,
             os::text(error.path1()), error.code().message());
    }
}

// A link that leads nowhere, as to a drive that is not mounted, is a save that cannot be read and not a missing one.
bool isThere(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

std::string readSave(const fs::path& path) {
    if (fs::is_regular_file(path) && fs::file_size(path) > maxBytes)
        fail("{} is over the limit of {} MiB; restore it from a backup or remove it", os::text(path), maxBytes >> 20);
    std::optional<std::string> text = files::read(os::text(path));
    if (!text) fail("{}: {}", os::text(path), files::whyUnreadable(os::text(path)));
    return std::move(*text);
}

// A game that cannot load a save usually starts afresh and saves again, which must not cost the player the old file.
void protectEarlier(const fs::path& path, const Decode& decode) {
    if (!isThere(path)) return;
    const std::string text = readSave(path);
    const auto keep = [&](const char* why) {
        std::string copy;
        for (int n = 1; copy.empty() || isThere(copy); ++n) copy = fmt::format("{}.{}-{}", os::text(path), why, n);
        files::writeAtomically(copy, text);
        return copy;
    };
    try {
        decode(text);
    } catch (const NewerFormat& error) {
        fail("{} is not replaced: {}", os::text(path), error.message());
    } catch (const Refused&) {
        warn(fmt::format("a save that does not fit this game is being replaced; it is kept as {}", keep("refused")));
    } catch (const Error&) {
        warn(fmt::format("a damaged save is being replaced; it is kept as {}", keep("damaged")));
    }
}

std::vector<std::string> listFolder() {
    std::set<std::string> names;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder(), error)) {
        const fs::path file = unmarked(os::text(entry.path().filename()));
        const std::string name = os::text(file.stem());
        if (std::ranges::count(extensions, os::text(file.extension())) > 0 && tamed(name) == name) names.insert(name);
    }
    if (error && error != std::errc::no_such_file_or_directory)
        fail("storage.list: cannot read {} ({}); check the folder and its permissions", folder(), error.message());
    return {names.begin(), names.end()};
}

// Calls `use` with the path of each kind of save of that name, and gives whether it was true of any.
bool forEachKind(const char* call, const std::string& name, bool (*use)(const fs::path&)) {
    bool any = false;
    for (const std::string_view extension : extensions) any |= withFile(call, name, extension, use);
    return any;
}

struct KnownText {
    std::size_t hash = 0;
    bool isDamaged = false;
};

// By name, the text that was last saved or loaded. A file that still holds it need not be parsed before it is replaced.
std::map<std::string, KnownText>& knownTexts() {
    static std::map<std::string, KnownText> texts;
    return texts;
}

std::size_t hashOf(const std::string& text) { return std::hash<std::string>()(text); }

void saveTable(const std::string& name, const std::function<std::string()>& encodeGraph) {
    std::optional<std::size_t> written;
    const auto encodeData = [&] {
        std::string text = encodeGraph();
        written = hashOf(text);
        return text;
    };
    const auto verifyEarlier = [&](const std::string& text) {
        const auto known = knownTexts().find(name);
        if (known == knownTexts().end() || known->second.hash != hashOf(text))
            decode(text);
        else if (known->second.isDamaged)
            fail("an object in it is damaged");
    };
    saveFile("storage.save", name, jsonExtension, encodeData, verifyEarlier);
    if (written) knownTexts()[name] = {*written};
}

}  // namespace

void saveFile(const char* call, const std::string& name, const char* extension,
              const std::function<std::string()>& encode, const Decode& decode) {
    const auto write = [&](const fs::path& path) {
        const std::string bytes = encode();
        makeFolder();
        if (!isAway()) backUpPlayedSaves(path.parent_path());
        protectEarlier(path, decode);
        files::writeAtomically(os::text(path), bytes);
        return true;
    };
    tape::passOrFail("save written", [&] { return withFile(call, name, extension, write); });
}

bool loadFile(const char* call, const std::string& name, const char* extension, const Decode& decode) {
    const auto read = [&](const fs::path& path) -> std::optional<std::string> {
        if (!isThere(path)) return std::nullopt;
        std::string bytes = readSave(path);
        try {
            decode(bytes);
            return bytes;
        } catch (const NewerFormat& error) {
            fail("{} cannot be read: {}", os::text(path), error.message());
        } catch (const Error& error) {
            fail("{} is damaged ({}); restore it from a backup, or save over it", os::text(path), error.message());
        }
    };
    bool decoded = false;
    const std::optional<std::string> bytes = tape::passOrFail("save read", [&] {
        decoded = true;
        return withFile(call, name, extension, read);
    });
    if (bytes && !decoded) withFile(call, name, extension, [&](const fs::path& /*path*/) { decode(*bytes); });
    return bytes.has_value();
}

void save(const std::string& name, const Value& data) {
    saveTable(name, [&] { return encode(toGraph(data)); });
}

void saveGraph(const std::string& name, const Graph& data) {
    saveTable(name, [&] { return encode(data); });
}

std::optional<Graph> loadGraph(const std::string& name) {
    std::optional<Graph> data;
    loadFile("storage.load", name, jsonExtension, [&](const std::string& text) {
        data = decode(text);
        knownTexts()[name] = {hashOf(text)};
    });
    return data;
}

void markDamaged(const std::string& name) { knownTexts()[name].isDamaged = true; }

std::optional<Value> load(const std::string& name) {
    const std::optional<Graph> data = loadGraph(name);
    try {
        return data ? std::optional(toValue(*data)) : std::nullopt;
    } catch (const Error& error) {
        fail("storage.load: \"{}\": {}", name, error.message());
    }
}

bool exists(const std::string& name) {
    return tape::passOrFail("save exists", [&] { return forEachKind("storage.exists", name, isThere); });
}

bool remove(const std::string& name) {
    const auto removeFile = [](const fs::path& path) {
        if (!isAway() && isThere(path)) backUpPlayedSaves(path.parent_path());
        return fs::remove(path);
    };
    return tape::passOrFail("save removed", [&] { return forEachKind("storage.remove", name, removeFile); });
}

std::vector<std::string> list() { return tape::passOrFail("save list", listFolder); }

void setIdentity(const std::string& identity) {
    checkName("storage.setIdentity", identity);
    place().identity = identity;
}

std::string identity() {
    if (!place().identity.empty()) return place().identity;
    return place().isTemporary || !hasSavesRoot() ? tamed(runningGame().name) : home().name();
}

std::string folder() {
    if (isAway())
        return pathIn(os::text(temporaryRoot()),
                      place().identity.empty() ? tamed(runningGame().name) : place().identity);
    return place().identity.empty() ? os::text(home().open()) : pathIn(os::text(savesRoot()), place().identity);
}

void setGame(Game game) {
    place().game = std::move(game);
    place().home.reset();
}

void setProgramSource(std::string source) { place().programSource = std::move(source); }

std::string writtenFolder() {
    if (!hasSavesRoot()) return {};
    constexpr const char* name = "files";
    const fs::path current = home().current() / name;
    if (!tape::isReplay()) return os::text((fs::exists(current) ? home().open() : home().path()) / name);
    const fs::path copy = temporaryRoot().parent_path() / name;
    if (fs::exists(current)) fs::copy(current, copy, fs::copy_options::recursive);
    return os::text(copy);
}

std::string peekFolder() {
    if (isAway()) return place().temporary || tape::isReplay() ? folder() : "";
    if (!hasSavesRoot()) return {};
    return place().identity.empty() ? os::text(home().current()) : folder();
}

std::string claimFolder() {
    makeFolder();
    return folder();
}

bool isTemporary() { return place().isTemporary; }

void useTemporaryFolder() {
    place().identity.clear();
    place().isTemporary = true;
    place().temporary.reset();
}

}  // namespace corsac::storage
