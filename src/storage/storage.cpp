#include <corsac/storage.hpp>

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "base/tape.hpp"
#include "files/read.hpp"
#include "files/user.hpp"
#include "files/write.hpp"
#include "storage/file.hpp"
#include "storage/format.hpp"

#include <algorithm>
#include <filesystem>

namespace corsac::storage {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t maxNameBytes = 128;
constexpr const char* jsonExtension = ".json";

struct Place {
    std::string identity;  // empty until the game sets one
    bool isTemporary = false;
    std::optional<files::TemporaryFolder> temporary;  // made when it is first needed
};

Place& place() {
    static Place instance;
    return instance;
}

// What Windows forbids is refused here too, so that saves can move between systems.
bool isAllowed(std::string_view name, std::size_t i) {
    const auto c = static_cast<unsigned char>(name[i]);
    if (c == '.' || c == ' ') return i != 0 && i + 1 != name.size();
    return c >= 0x20 && c != 0x7f && std::string_view(R"(/\:*?"<>|)").find(name[i]) == std::string_view::npos;
}

std::string tamed(std::string_view text) {
    std::string name(text.substr(0, maxNameBytes));
    for (std::size_t i = 0; i < name.size(); ++i)
        if (!isAllowed(name, i)) name[i] = '_';
    return name.empty() ? "_" : name;
}

void checkName(const char* call, const std::string& name) {
    if (tamed(name) != name)
        fail("{}: \"{}\" cannot be a name; use 1 to {} bytes, with no dot or space at either end, no control "
             "character and none of / \\ : * ? \" < > |",
             call, name.substr(0, 40).c_str(), maxNameBytes);
}

// Calls `body` with the path of a save, and puts the call in front of any error.
template <class Body>
auto withFile(const char* call, const std::string& name, const char* extension, Body body) {
    checkName(call, name);
    try {
        return body(fs::path(folder()) / (name + extension));
    } catch (const Error& error) {
        fail("{}: \"{}\": {}", call, name, error.message());
    } catch (const fs::filesystem_error& error) {
        fail("{}: \"{}\": cannot use {} ({}); check the folder and its permissions", call, name, error.path1().string(),
             error.code().message());
    }
}

template <class T>
struct Outcome {
    T value{};
    std::optional<std::string> error;
};

template <class T>
auto fields(Outcome<T>& outcome) {
    return std::tie(outcome.value, outcome.error);
}

// A recording keeps what `use` found on the disk, or the error that it met. A replay does not call it.
template <class Use>
auto taped(const char* channel, Use use) {
    if (!tape::deck()) return use();
    auto outcome = tape::pass(channel, [&] {
        Outcome<decltype(use())> live;
        try {
            live.value = use();
        } catch (const Error& error) {
            live.error = error.message();
        }
        return live;
    });
    if (outcome.error) fail("{}", *outcome.error);
    return std::move(outcome.value);
}

// A link that leads nowhere, as to a drive that is not mounted, is a save that cannot be read and not a missing one.
bool isThere(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

std::string readSave(const fs::path& path) {
    if (fs::is_regular_file(path) && fs::file_size(path) > maxBytes)
        fail("{} is over the limit of {} MiB; restore it from a backup or remove it", path.string(), maxBytes >> 20);
    std::optional<std::string> text = files::read(path);
    if (!text) fail("{}: {}", path.string(), files::whyUnreadable(path));
    return std::move(*text);
}

// A game that cannot load a save usually starts afresh and saves again, which must not cost the player the old file.
void protectEarlier(const fs::path& path, const Decode& decode) {
    if (!isThere(path)) return;
    const std::string text = readSave(path);
    try {
        decode(text);
    } catch (const NewerFormat& error) {
        fail("{} is not replaced: {}", path.string(), error.message());
    } catch (const Error&) {
        std::string copy;
        for (int n = 1; copy.empty() || isThere(copy); ++n) copy = fmt::format("{}.damaged-{}", path.string(), n);
        files::writeAtomically(copy, text);
        warn(fmt::format("a damaged save is being replaced; it is kept as {}", copy));
    }
}

std::vector<std::string> listFolder() {
    std::vector<std::string> names;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder(), error)) {
        const std::string name = entry.path().stem();
        if (entry.path().extension() == jsonExtension && tamed(name) == name) names.push_back(name);
    }
    if (error && error != std::errc::no_such_file_or_directory)
        fail("storage.list: cannot read {} ({}); check the folder and its permissions", folder(), error.message());
    std::ranges::sort(names);
    return names;
}

}  // namespace

void saveFile(const char* call, const std::string& name, const char* extension,
              const std::function<std::string()>& encode, const Decode& decode) {
    const auto write = [&](const fs::path& path) {
        const std::string bytes = encode();
        protectEarlier(path, decode);
        files::writeAtomically(path, bytes);
        return true;
    };
    taped("save written", [&] { return withFile(call, name, extension, write); });
}

bool loadFile(const char* call, const std::string& name, const char* extension, const Decode& decode) {
    const auto read = [&](const fs::path& path) -> std::optional<std::string> {
        if (!isThere(path)) return std::nullopt;
        std::string bytes = readSave(path);
        try {
            decode(bytes);
            return bytes;
        } catch (const NewerFormat& error) {
            fail("{} cannot be read: {}", path.string(), error.message());
        } catch (const Error& error) {
            fail("{} is damaged ({}); restore it from a backup, or save over it", path.string(), error.message());
        }
    };
    bool decoded = false;
    const std::optional<std::string> bytes = taped("save read", [&] {
        decoded = true;
        return withFile(call, name, extension, read);
    });
    if (bytes && !decoded) withFile(call, name, extension, [&](const fs::path& /*path*/) { decode(*bytes); });
    return bytes.has_value();
}

void save(const std::string& name, const Value& data) {
    const auto encodeData = [&] { return encode(data); };
    saveFile("storage.save", name, jsonExtension, encodeData, decode);
}

std::optional<Value> load(const std::string& name) {
    std::optional<Value> data;
    loadFile("storage.load", name, jsonExtension, [&](const std::string& text) { data = decode(text); });
    return data;
}

bool exists(const std::string& name) {
    return taped("save exists", [&] { return withFile("storage.exists", name, jsonExtension, isThere); });
}

bool remove(const std::string& name) {
    const auto removeFile = [](const fs::path& path) { return fs::remove(path); };
    return taped("save removed", [&] { return withFile("storage.remove", name, jsonExtension, removeFile); });
}

std::vector<std::string> list() { return taped("save list", listFolder); }

void setIdentity(const std::string& identity) {
    checkName("storage.setIdentity", identity);
    place().identity = identity;
}

std::string identity() {
    if (!place().identity.empty()) return place().identity;
    const bool isNamed = settings().gameName != Settings().gameName;
    return tamed(isNamed ? settings().gameName : files::programName());
}

std::string folder() {
    Place& where = place();
    // Whatever a replay does that the recording did not, it does here.
    if ((where.isTemporary || tape::isReplay()) && !where.temporary) where.temporary.emplace();
    return fs::path(where.temporary ? where.temporary->path() : files::userDataFolder()) / "corsac" / identity();
}

bool isTemporary() { return place().isTemporary; }

void useTemporaryFolder() {
    place().identity.clear();
    place().isTemporary = true;
    place().temporary.reset();
}

}  // namespace corsac::storage
