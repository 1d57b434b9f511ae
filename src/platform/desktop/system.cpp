// The clipboard, the player's languages and the power.

#include "base/fail.hpp"
#include "base/rehearsal.hpp"
#include "base/tape.hpp"
#include "desktop/simulation.hpp"
#include "desktop/window_impl.hpp"

#include <SDL3/SDL.h>

#include <algorithm>

namespace corsac {

namespace system {
static auto fields(Power& power) { return std::tie(power.state, power.percent, power.seconds); }
}  // namespace system

namespace {

// Without zero bytes, which end a string for SDL, and with one kind of line end.
std::string asClipboardText(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    for (const char* at = text.data(); !text.empty(); at = text.data()) {
        std::size_t left = text.size();
        const Uint32 character = text[0] == '\0' ? (++at, 0) : SDL_StepUTF8(&at, &left);
        text.remove_prefix(at - text.data());
        if (character == 0 || (character == '\r' && text.starts_with('\n'))) continue;
        std::array<char, 4> bytes = {};
        result.append(bytes.data(), SDL_UCS4ToUTF8(character, bytes.data()));
    }
    return result;
}

std::vector<std::string> desktopLocales() {
    const platform::Owned<SDL_Locale*[]> found(SDL_GetPreferredLocales(nullptr));
    std::vector<std::string> names;
    for (std::size_t i = 0; found && found[i]; ++i) {
        const std::string language = found[i]->language;
        const std::string name = found[i]->country ? language + "-" + found[i]->country : language;
        if (language != "C" && language != "POSIX" && std::ranges::count(names, name) == 0) names.push_back(name);
    }
    return names;
}

// "pt_br" and "pt-BR" are one name.
std::string folded(std::string name) {
    for (char& letter : name) letter = letter == '_' ? '-' : static_cast<char>(SDL_tolower(letter));
    return name;
}

std::string languageOf(const std::string& name) { return folded(name.substr(0, name.find_first_of("-_"))); }

}  // namespace

platform::StandIn& platform::standIn() {
    static StandIn state;
    return state;
}

std::string system::clipboard() {
    return tape::pass("clipboard", [] {
        if (!platform::desktopWindow()) return platform::standIn().clipboard;
        const platform::Owned<char[]> held(SDL_GetClipboardText());
        const std::string_view text = held ? held.get() : "";
        return text.size() > maxClipboardBytes ? std::string() : asClipboardText(text);
    });
}

void system::setClipboard(std::string_view text) {
    if (text.size() > maxClipboardBytes)
        fail("system.setClipboard: the text is {} bytes, over the limit of {}; offer a file", text.size(),
             maxClipboardBytes);
    std::string clean = asClipboardText(text);
    if (!platform::desktopWindow())
        platform::standIn().clipboard = std::move(clean);
    else if (!SDL_SetClipboardText(clean.c_str()))
        warn(fmt::format("system.setClipboard: the desktop refused: {}", SDL_GetError()));
}

std::vector<std::string> system::locales() {
    if (const auto& asked = platform::standIn().asked.locales) return *asked;
    if (Rehearsal::current()) return {"en-US"};
    return tape::pass("locales", desktopLocales);
}

std::string system::bestLocale(const std::vector<std::string>& available) {
    if (available.empty())
        fail(R"(system.bestLocale: the list is empty; pass the game's languages, such as "en" and "pt-BR")");
    for (const std::string& wanted : locales()) {
        auto found = std::ranges::find(available, folded(wanted), folded);
        if (found == available.end()) found = std::ranges::find(available, languageOf(wanted), folded);
        if (found == available.end()) found = std::ranges::find(available, languageOf(wanted), languageOf);
        if (found != available.end()) return *found;
    }
    return available[0];
}

void system::setKeepAwake(bool on) {
    if (platform::desktopWindow()) on ? SDL_DisableScreenSaver() : SDL_EnableScreenSaver();
}

system::Power system::power() {
    if (Rehearsal::current()) return {.state = Power::State::NoBattery};
    const auto live = [] {
        int seconds = -1, percent = -1;
        // The states are in SDL's order, after its error.
        const int state = std::max<int>(SDL_GetPowerInfo(&seconds, &percent), SDL_POWERSTATE_UNKNOWN);
        const auto known = [](int value) { return value >= 0 ? std::optional(value) : std::nullopt; };
        return Power{static_cast<Power::State>(state), known(percent), known(seconds)};
    };
    return tape::pass("power", live, [](const Power& kept) { return kept.state <= Power::State::Charged; });
}

void system::simulate(const Simulation& simulation) {
    for (const DisplayInfo& display : simulation.displays.value_or(std::vector<DisplayInfo>()))
        if (!platform::isPossible(display))
            fail("system.simulate: a display is {}x{} at a scale of {}; give it and its modes sizes from 1 to 65536, "
                 "and a scale "
                 "above 0",
                 display.width, display.height, display.scale);
    platform::standIn() = {.asked = simulation};
    platform::forgetDropped();
    if (!platform::desktopWindow()) clearCursor();
}

std::vector<std::string> system::openedUrls() { return platform::standIn().openedUrls; }

}  // namespace corsac
