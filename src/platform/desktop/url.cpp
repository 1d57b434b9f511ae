// Opens URLs and folders. No shell sees them, and the desktop is given only what cannot name a program.

#include "base/fail.hpp"
#include "base/tape.hpp"
#include "desktop/simulation.hpp"
#include "desktop/window_impl.hpp"
#include "os/path.hpp"

#include <SDL3/SDL.h>

#include <algorithm>

namespace corsac {

namespace {

constexpr std::size_t maxRememberedUrls = 1000;

bool isAlphanumeric(char c) { return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool isHex(char c) { return std::string_view("0123456789abcdefABCDEF").find(c) != std::string_view::npos; }

// RFC 3986's unreserved characters stay, and so do those in `kept`. A "%" stays only where it starts an escape.
std::string escaped(std::string_view text, std::string_view kept) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        const bool isStray = c == '%' && !(i + 2 < text.size() && isHex(text[i + 1]) && isHex(text[i + 2]));
        if (isAlphanumeric(c) || c == '-' || c == '.' || c == '_' || c == '~' ||
            (kept.find(c) != std::string_view::npos && !isStray))
            result += c;
        else
            result += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return result;
}

bool isSameScheme(std::string_view a, std::string_view b) {
    return a.size() == b.size() && SDL_strncasecmp(a.data(), b.data(), a.size()) == 0;
}

bool handToDesktop(const std::string& url) {
    if (platform::desktopWindow()) return SDL_OpenURL(url.c_str());
    std::vector<std::string>& opened = platform::standIn().openedUrls;
    if (opened.size() >= maxRememberedUrls) opened.erase(opened.begin());
    opened.push_back(url);
    return true;
}

}  // namespace

std::string system::escapeUrl(std::string_view text) { return escaped(text, ""); }

bool system::openUrl(std::string_view url, const UrlOptions& options) {
    constexpr const char* call = "system.openUrl";
    const std::string_view scheme = url.substr(0, url.find(':'));
    const auto isOurs = [&](std::string_view allowed) { return isSameScheme(scheme, allowed); };
    // One letter is a drive, on Windows.
    const bool hasScheme =
        scheme.size() > 1 && scheme.size() < url.size() && SDL_isalpha(scheme[0]) &&
        std::ranges::all_of(scheme, [](char c) { return isAlphanumeric(c) || c == '+' || c == '-' || c == '.'; });
    const std::string shown = escaped(url.substr(0, 100), ":/?=& ");
    if (!hasScheme) fail(R"({}: "{}" has no scheme; start it with "https://")", call, shown);
    if (isOurs("file")) fail(R"({}: "{}" could start a program; to show a folder, use system.openFolder)", call, shown);
    if (!isOurs("http") && !isOurs("https") && !isOurs("mailto") && std::ranges::none_of(options.schemes, isOurs))
        fail(R"({}: "{}" is not an http, https or mailto URL; if it is meant, name its scheme in the option schemes)",
             call, shown);

    std::string whole = escaped(url, ":/?#[]@!$&'()*+,;=%");
    std::size_t end = std::min(whole.find('#'), whole.size());
    for (const auto& [name, value] : options.query) {
        const std::string pair = (whole.find('?') < end ? "&" : "?") + escapeUrl(name) + "=" + escapeUrl(value);
        whole.insert(end, pair);
        end += pair.size();
    }
    if (whole.size() > maxUrlBytes)
        fail("{}: the URL is {} bytes, over the limit of {}; shorten it", call, whole.size(), maxUrlBytes);
    return tape::pass("open", [&] { return handToDesktop(whole); });
}

bool system::openFolder(const std::string& path) {
    return tape::pass("open", [&] {
        std::error_code error;
        const std::string real = os::realPath(os::pathOf(path), error);
        if (error || !std::filesystem::is_directory(os::pathOf(real), error)) return false;
        const char* start = real.starts_with("//") ? "file:" : real.starts_with('/') ? "file://" : "file:///";
        return handToDesktop(start + escaped(real, ":/") + (real.ends_with('/') ? "" : "/"));
    });
}

}  // namespace corsac
