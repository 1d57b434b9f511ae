#include "formats/model_files.hpp"

#include "os/path.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace corsac::formats {
namespace {

constexpr std::size_t longestFileName = 4096;

std::string beside(const std::string& referrer, const std::string& name) {
    return os::text((os::pathOf(referrer).parent_path() / os::pathOf(name)).lexically_normal());
}

std::string percentDecoded(std::string_view name) {
    std::string decoded;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const std::string_view digits = name.substr(i + 1, 2);
        unsigned char byte = 0;
        const bool escape = name[i] == '%' && digits.size() == 2 &&
                            std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end() && byte != 0;
        decoded += escape ? static_cast<char>(byte) : name[i];
        if (escape) i += 2;
    }
    return decoded;
}

std::string unquoted(std::string name) {
    std::erase(name, '"');
    const bool quoted = name.size() > 2 && name.front() == '\'' && name.back() == '\'';
    return quoted ? name.substr(1, name.size() - 2) : name;
}

// With "/" between folders. The first is as it was written, and the others undo the escapes of a URI, a web form or a
// shell.
std::vector<std::string> readingsOf(const std::string& name) {
    std::vector<std::string> readings = {unquoted(name), percentDecoded(unquoted(name)), unquoted(name)};
    std::ranges::replace(readings[2], '+', ' ');
    readings[2] = percentDecoded(readings[2]);
    for (std::size_t at = 0; (at = readings[2].find("\\ ", at)) != std::string::npos;) readings[2].erase(at, 1);
    for (std::string& reading : readings) {
        std::ranges::replace(reading, '\\', '/');
        if (reading.starts_with("file://")) reading.erase(0, 7);
    }
    return readings;
}

struct Place {
    std::string path;
    bool guessed = false;
};

// Where to look, best first. Exporters write the path that a file had on the artist's machine, so the ends of that path
// are tried too. They come before an absolute path, which leads nowhere on a player's machine.
std::vector<Place> placesOf(const std::string& model, const std::string& referrer, const std::string& name) {
    std::vector<Place> places;
    const auto add = [&](const std::string& from, const std::string& relative, bool guessed) {
        const std::string path = beside(from, relative);
        if (std::ranges::count(places, path, &Place::path) == 0) places.push_back({path, guessed});
    };
    const auto lastSteps = [](const std::string& path, int steps) {
        std::size_t slash = path.size();
        while (steps-- > 0 && slash != std::string::npos)
            slash = slash == 0 ? std::string::npos : path.rfind('/', slash - 1);
        std::string end = path.substr(slash + 1);
        return end.erase(0, end.find_first_not_of('/'));
    };
    const std::vector<std::string> readings = readingsOf(name);
    for (const std::string& reading : readings)
        if (!os::isRooted(reading)) add(referrer, reading, false);
    for (const std::string& reading : readings)
        for (const int steps : {3, 2, 1}) add(referrer, lastSteps(reading, steps), false);
    for (const std::string& reading : readings)
        if (os::isRooted(reading)) add(referrer, reading, !os::isRooted(model));
    for (const std::string& reading : readings) {
        add(model, lastSteps(reading, 2), true);
        for (const char* folder : {"", "textures/", "../textures/"}) add(model, folder + lastSteps(reading, 1), true);
    }
    return places;
}

}  // namespace

std::string withOutcome(std::string message, std::string_view outcome) {
    return message.insert(std::min(message.rfind("; "), message.size()), fmt::format(", so {}", outcome));
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

ModelFiles::File ModelFiles::find(const std::string& referrer, const std::string& name) {
    if (name.size() > longestFileName) return {fmt::format("{:.40}...", name), std::nullopt};
    const auto found = [&](const Place& place, std::optional<std::string> bytes) {
        if (place.guessed && os::isRooted(place.path) && !os::isRooted(source.path)) {
            warnOfModel(fmt::format(
                "'{}' is an absolute path, which players will not have; put the file beside the model", place.path));
        } else if (place.guessed) {
            warnOfModel(fmt::format("there is no '{}', so '{}' is used; correct the name", name, place.path));
        }
        return File{place.path, std::move(bytes)};
    };
    const std::vector<Place> places = placesOf(source.path, referrer, name);
    for (const Place& place : places) {
        if (auto bytes = source.read(place.path)) return found(place, std::move(bytes));
        const std::optional<std::string> real = source.realSpelling ? source.realSpelling(place.path) : std::nullopt;
        if (auto bytes = real ? source.read(*real) : std::nullopt) return found({*real, true}, std::move(bytes));
    }
    const std::string written = readingsOf(name)[0];
    const bool hasDrive = written.size() > 1 && written[1] == ':';
    return {hasDrive || written.find("://") != std::string::npos ? name : beside(referrer, written), std::nullopt};
}

void ModelFiles::warn(const std::string& warning) {
    if (warned_.insert(warning).second) warnings_.push_back(warning);
}

}  // namespace corsac::formats
