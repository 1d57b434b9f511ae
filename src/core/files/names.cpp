#include "files/names.hpp"

#include "data/unicode.hpp"
#include "files/archive.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace corsac::files {

namespace {

constexpr std::size_t maxNameBytes = 255;

bool isDeviceName(std::string_view name) {
    constexpr std::array<std::string_view, 6> devices{"con", "prn", "aux", "nul", "conin$", "conout$"};
    constexpr std::array<std::string_view, 12> ports{"1", "2", "3", "4", "5", "6", "7", "8", "9", "¹", "²", "³"};
    name = name.substr(0, name.find('.'));
    std::string stem(name.substr(0, name.find_last_not_of(' ') + 1));
    for (char& letter : stem) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | 0x20) : letter;
    return std::ranges::count(devices, stem) > 0 ||
           ((stem.starts_with("com") || stem.starts_with("lpt")) && std::ranges::count(ports, stem.substr(3)) > 0);
}

}  // namespace

bool isForbiddenOnWindows(unsigned char byte) {
    return byte < ' ' || std::string_view(R"(<>:"/\|?*)").find(static_cast<char>(byte)) != std::string_view::npos;
}

std::string whyUnfitForWindows(std::string_view name) {
    if (!data::isUtf8(name)) return "is not UTF-8";
    if (const auto* forbidden = std::ranges::find_if(name, isForbiddenOnWindows); forbidden != name.end())
        return fmt::format("has a {:?} in its name", std::string(1, *forbidden));
    if (name.ends_with('.') || name.ends_with(' ')) return "ends in a dot or a space";
    return isDeviceName(name) ? "has the name of a device" : "";
}

std::optional<std::string> confinedName(std::string_view path, std::string& why) {
    const auto refuse = [&](std::string cause) {
        why = std::move(cause);
        return std::nullopt;
    };
    if (path.size() > Archive::maxPathBytes) return refuse("it is over the limit of 1,024 bytes; use a shorter path");
    if (path.starts_with('/') || (path.size() > 1 && path[1] == ':'))
        return refuse("it is absolute; pass a path inside the game's folder, or mount the folder that it is in");
    if (path.find('\\') != std::string_view::npos) return refuse(R"(it has a backslash; write "/" between folders)");
    std::string name;
    for (std::size_t at = 0; at < path.size();) {
        const std::string_view step = path.substr(at, path.find('/', at) - at);
        at += step.size() + 1;
        if (step.empty() || step == ".") continue;
        if (step == "..") {
            if (name.empty()) return refuse("it leads out of the game's folder; pass a path inside it");
            name.resize(std::max<std::size_t>(name.rfind('/') + 1, 1) - 1);
            continue;
        }
        if (step.size() > maxNameBytes) return refuse("a name in it is over 255 bytes; use a shorter one");
        if (const std::string unfit = whyUnfitForWindows(step); !unfit.empty())
            return refuse(fmt::format("{:?} {}, which Windows does not allow; use another name", step, unfit));
        name.append(name.empty() ? "" : "/").append(step);
    }
    return name;
}

std::string joined(std::string_view folder, std::string_view name) {
    return std::string(folder).append(folder.empty() || name.empty() ? "" : "/").append(name);
}

std::optional<std::string_view> within(std::string_view folder, std::string_view name) {
    if (folder.empty()) return name;
    if (!name.starts_with(folder) || (name.size() > folder.size() && name[folder.size()] != '/')) return std::nullopt;
    return name.substr(std::min(name.size(), folder.size() + 1));
}

}  // namespace corsac::files
