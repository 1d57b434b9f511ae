#include <corsac/file_dialogs.hpp>

#include "base/fail.hpp"
#include "base/tape.hpp"
#include "desktop/simulation.hpp"
#include "desktop/window_impl.hpp"
#include "desktop/x11.hpp"
#include "files/write.hpp"
#include "os/file.hpp"
#include "os/path.hpp"

#include <corsac/error.hpp>

#include <SDL3/SDL.h>

#include <algorithm>
#include <atomic>
#include <utility>

namespace corsac {

namespace files {
static auto fields(ChosenFile::Choice& choice) { return std::tie(choice.path, choice.isFolder); }
}  // namespace files

namespace {

using Choice = files::ChosenFile::Choice;

// Of a game that never asks for them.
constexpr std::size_t maxDropped = 100'000;

std::vector<std::string>& droppedPaths() {
    static std::vector<std::string> paths;
    return paths;
}

std::vector<Choice> choicesOf(const std::vector<std::string>& paths) {
    std::vector<Choice> choices;
    for (const std::string& path : paths) {
        if (path.empty()) continue;  // zenity's answer when it is cancelled
        std::error_code error;
        std::filesystem::path whole = std::filesystem::absolute(os::pathOf(path), error);
        if (!whole.has_filename() && whole.has_relative_path()) whole = whole.parent_path();
        choices.push_back({os::text(whole), std::filesystem::is_directory(whole, error)});
    }
    return choices;
}

std::vector<files::ChosenFile> filesOf(const std::vector<Choice>& choices) { return {choices.begin(), choices.end()}; }

// SDL keeps pointers into it until it answers, which it may do on another thread, and after the game has stopped
// waiting.
struct Question {
    std::vector<std::string> strings;
    std::vector<SDL_DialogFileFilter> filters;
    std::vector<std::string> paths;
    std::string problem;
    std::atomic<bool> answered = false;
};

void SDLCALL takeAnswer(void* asked, const char* const* paths, int /*filter*/) {
    const std::unique_ptr<std::shared_ptr<Question>> held(static_cast<std::shared_ptr<Question>*>(asked));
    Question& question = **held;
    if (!paths) question.problem = SDL_GetError();
    for (; paths && *paths; ++paths) question.paths.emplace_back(*paths);
    question.answered = true;
}

// As SDL takes them: each filter's name, and then its extensions with ";" between them.
std::vector<std::string> filterStrings(const char* call, const std::vector<files::FileFilter>& filters) {
    std::vector<std::string> strings;
    for (const files::FileFilter& filter : filters) {
        std::string pattern;
        for (const std::string& given : filter.extensions) {
            const std::string extension = given.substr(std::min(given.find_first_not_of("*."), given.size()));
            const auto isAllowed = [](char c) { return SDL_isalnum(c) || c == '-' || c == '_' || c == '.'; };
            if (extension.empty() || !std::ranges::all_of(extension, isAllowed))
                fail(R"({}: "{}" is not an extension; pass one such as "png", or none for every file)", call,
                     given.substr(0, 64));
            pattern += (pattern.empty() ? "" : ";") + extension;
        }
        if (pattern.empty()) pattern = "*";
        strings.insert(strings.end(), {filter.name.empty() ? pattern : filter.name, pattern});
    }
    return strings;
}

std::vector<std::string> askDesktop(const char* call, Window::Impl& window, SDL_FileDialogType type, bool many,
                                    const files::DialogOptions& options, const std::shared_ptr<Question>& question) {
    for (std::size_t i = 0; i < question->strings.size(); i += 2)
        question->filters.push_back({question->strings[i].c_str(), question->strings[i + 1].c_str()});
    const SDL_PropertiesID properties = SDL_CreateProperties();
    SDL_SetPointerProperty(properties, SDL_PROP_FILE_DIALOG_WINDOW_POINTER, window.handle.get());
    SDL_SetBooleanProperty(properties, SDL_PROP_FILE_DIALOG_MANY_BOOLEAN, many);
    if (!question->filters.empty() && type != SDL_FILEDIALOG_OPENFOLDER) {
        SDL_SetPointerProperty(properties, SDL_PROP_FILE_DIALOG_FILTERS_POINTER, question->filters.data());
        SDL_SetNumberProperty(properties, SDL_PROP_FILE_DIALOG_NFILTERS_NUMBER,
                              static_cast<Sint64>(question->filters.size()));
    }
    if (!options.title.empty())
        SDL_SetStringProperty(properties, SDL_PROP_FILE_DIALOG_TITLE_STRING, options.title.c_str());
    for (const Choice& place : choicesOf({options.location}))
        SDL_SetStringProperty(properties, SDL_PROP_FILE_DIALOG_LOCATION_STRING,
                              (place.path + (place.isFolder ? "/" : "")).c_str());
    SDL_ShowFileDialogWithProperties(type, takeAnswer, new std::shared_ptr(question), properties);
    SDL_DestroyProperties(properties);

    // The window goes on answering the desktop. Its events wait for the next poll.
    while (!question->answered) {
        platform::dispatchEvents();
        if (window.measure().closeRequested) return {};
        SDL_Delay(10);
    }
    if (!question->problem.empty())
        warn(fmt::format("{}: the desktop has no file dialog ({}); on Linux, install xdg-desktop-portal or zenity",
                         call, question->problem));
    return question->paths;
}

std::vector<files::ChosenFile> ask(const char* call, SDL_FileDialogType type, bool many,
                                   const files::DialogOptions& options) {
    const auto question = std::make_shared<Question>();
    question->strings = filterStrings(call, options.filters);
    return filesOf(tape::pass("file dialog", [&] {
        auto& simulated = platform::standIn().asked.dialogs;
        if (Window::Impl* window = platform::desktopWindow(); window && simulated.empty())
            return choicesOf(askDesktop(call, *window, type, many, options, question));
        if (simulated.empty()) return std::vector<Choice>();
        std::vector<Choice> picked = choicesOf(simulated.front());
        simulated.erase(simulated.begin());
        return picked;
    }));
}

std::optional<files::ChosenFile> firstOf(const std::vector<files::ChosenFile>& chosen) {
    return chosen.empty() ? std::nullopt : std::optional(chosen[0]);
}

}  // namespace

void platform::keepDropped(const std::string& path) {
    if (droppedPaths().size() < maxDropped) droppedPaths().push_back(path);
}

void platform::forgetDropped() { droppedPaths().clear(); }

namespace files {

std::string ChosenFile::name() const { return path().substr(path().rfind('/') + 1); }

std::string ChosenFile::read() const {
    std::optional<std::string> bytes = tape::pass("chosen file", [&] { return os::readFile(path(), maxBytes); });
    if (bytes) return std::move(*bytes);
    if (isFolder()) fail("file:read: \"{}\" is a folder; give its path to files.mount", path());
    fail("file:read: \"{}\" is missing, cannot be read, or is over {} MiB; ask the player for another", path(),
         maxBytes >> 20);
}

void ChosenFile::write(std::string_view bytes) const {
    if (isFolder()) fail("file:write: \"{}\" is a folder; get a file from files.saveDialog", path());
    const std::string problem = tape::pass("chosen file written", [&]() -> std::string {
        try {
            // A link stays one.
            std::error_code missing;
            const std::string real = os::realPath(os::pathOf(path()), missing);
            if (!missing && !os::isFile(real))
                return fmt::format("\"{}\" is not a plain file; ask the player for another", path());
            if (!tape::isReplay()) writeAtomically(missing ? path() : real, bytes);
            return {};
        } catch (const Error& error) {
            return error.message();
        }
    });
    if (!problem.empty()) fail("file:write: {}", problem);
}

std::vector<ChosenFile> dropped() {
    const std::vector<std::string> paths = std::exchange(droppedPaths(), {});
    if (paths.empty()) return {};
    return filesOf(tape::pass("dropped", [&] { return choicesOf(paths); }));
}

std::optional<ChosenFile> openDialog(const DialogOptions& options) {
    return firstOf(ask("files.openDialog", SDL_FILEDIALOG_OPENFILE, false, options));
}

std::vector<ChosenFile> openManyDialog(const DialogOptions& options) {
    return ask("files.openManyDialog", SDL_FILEDIALOG_OPENFILE, true, options);
}

std::optional<ChosenFile> saveDialog(const DialogOptions& options) {
    return firstOf(ask("files.saveDialog", SDL_FILEDIALOG_SAVEFILE, false, options));
}

std::optional<ChosenFile> folderDialog(const DialogOptions& options) {
    return firstOf(ask("files.folderDialog", SDL_FILEDIALOG_OPENFOLDER, false, options));
}

}  // namespace files

}  // namespace corsac
