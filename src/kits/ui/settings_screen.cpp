// The save holds only what the player has changed, so a later version of the game can change the other defaults:
// {version = 1, volume = 0.5, volumes = {music = 1}, window = {fullscreen = true}, controls = {{jump = {"space"}}}}

#include <corsac/settings_screen.hpp>

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "input/state.hpp"
#include "ui/state.hpp"

#include <corsac/error.hpp>
#include <corsac/storage.hpp>
#include <corsac/system.hpp>

#include <algorithm>
#include <cmath>

namespace corsac {

using storage::Value;

namespace {

using ControlList = std::vector<std::string>;

constexpr int saveVersion = 1;
constexpr double bindingWidth = 156;

std::string labelOf(const SettingsEntry& entry) {
    if (!entry.label.empty()) return entry.label;
    std::string label;
    for (const char letter : entry.name) {
        const bool isCapital =
            letter >= 'A' && letter <= 'Z' && !label.empty() && label.back() >= 'a' && label.back() <= 'z';
        if (isCapital) label += ' ';
        label += letter == '-' || letter == '_' ? ' ' : isCapital ? static_cast<char>(letter + ('a' - 'A')) : letter;
    }
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z') label[0] -= 'a' - 'A';
    return label;
}

bool isOnGamepad(const std::string& control) { return control.starts_with("gamepad:"); }

// Where the action has its `slot`th control of that kind, or the end.
ControlList::iterator slotIn(ControlList& controls, bool gamepad, int slot) {
    return std::ranges::find_if(
        controls, [&](const std::string& control) { return isOnGamepad(control) == gamepad && slot-- == 0; });
}

}  // namespace

struct SettingsScreen::Impl {
    struct WindowChoices {
        bool fullscreen = false, vsync = true;
        Size size = {1200, 720};
        int display = 1;
    };

    Input& input(const char* call) const {
        if (!journal->input) fail("{}: its input has gone; make the settings for each run, in start", call);
        return *journal->input;
    }

    const std::string& word(const std::string& english) {
        return options.words.try_emplace(english, english).first->second;
    }

    // A player can edit the file, so a value that makes no sense is passed over, and the rest still count.
    template <class Apply>
    void attempt(Apply&& apply) {
        try {
            apply();
        } catch (const Error& error) {
            warn(fmt::format("settings: a part of the save \"{}\" is not used: {}", options.name, error.message()));
        }
    }

    void load() {
        attempt([&] { saved = storage::load(options.name).value_or(Value()); });
        for (const char* part : {"volumes", "window", "controls"})
            if (!std::holds_alternative<storage::Table>(saved[part].variant())) saved[part] = Value();
    }

    // A full disk is no reason to end the game.
    void save() {
        unsaved = false;
        saved["version"] = saveVersion;
        try {
            storage::save(options.name, saved);
        } catch (const Error& error) {
            warn(error.message());
        }
    }

    void applyVolumes(bool all) {
        const Value& kept = saved;
        if (all || !kept["volume"].isNil()) attempt([&] { audio::setVolume(kept["volume"].number(masterVolume)); });
        for (const auto& [group, volume] : groupVolumes)
            if (const Value& chosen = kept["volumes"][group]; all || !chosen.isNil())
                attempt([&, name = group, usual = volume] { audio::setGroupVolume(name, chosen.number(usual)); });
    }

    void applyWindow(Window* shown, bool all) {
        const Value& kept = std::as_const(saved)["window"];
        if (!options.window || (!all && kept.isNil())) return;
        attempt([&] {
            const auto whole = [&](const char* name, int usual) {
                const double number = kept[name].number(usual);
                return number >= 1 && number <= Window::maxSize ? static_cast<int>(number) : usual;
            };
            window = {kept["fullscreen"].boolean(usualWindow.fullscreen),
                      kept["vsync"].boolean(usualWindow.vsync),
                      {whole("width", usualWindow.size.width), whole("height", usualWindow.size.height)},
                      whole("display", usualWindow.display)};
        });
        if (!shown) return;
        shown->setVsync(window.vsync);
        // What the command line asks for comes first.
        if (settings().size) return;
        if (all || !kept["display"].isNil()) shown->setDisplay(window.display);
        if (shown->fullscreen() != window.fullscreen) shown->setFullscreen(window.fullscreen);
        if (shown->resizable() && (all || !kept["width"].isNil()))
            shown->setSize(window.size.width, window.size.height);
    }

    void applyControls(Input& input, bool all) {
        for (const auto& [key, usual] : usualControls) {
            const auto& [player, action] = key;
            attempt([&, who = player, name = action, controls = usual]() mutable {
                const Value& kept = std::as_const(saved)["controls"][who][name];
                if (kept.isNil() && !all) return;
                if (!kept.isNil()) controls.clear();
                for (const auto& entry : kept.table()) controls.push_back(entry.second.string());
                input.bind(name, controls, who);
            });
        }
    }

    // Unless `all`, what the player has not changed is left as the game has it.
    void apply(Input& input, bool all) {
        applyVolumes(all);
        applyWindow(input.window(), all);
        applyControls(input, all);
    }

    void volumeWidgets(Ui& ui) {
        const auto slider = [&](const std::string& label, double& volume, double usual) {
            return ui.slider(label, volume,
                             {.max = std::max(usual, 1.0), .text = fmt::format("{:.0f}%", volume * 100)});
        };
        ui.heading(word("Sound"));
        if (double volume = audio::volume(); slider(word("Volume"), volume, masterVolume)) {
            audio::setVolume(volume);
            saved["volume"] = volume;
            unsaved = true;
        }
        for (const SettingsEntry& group : *options.volumes) {
            double volume = audio::groupVolume(group.name);
            if (!slider(word(labelOf(group)), volume, groupVolumes[group.name])) continue;
            audio::setGroupVolume(group.name, volume);
            saved["volumes"][group.name] = volume;
            unsaved = true;
        }
    }

    // The game's own shape, at the heights that fit the display.
    std::vector<Size> sizesFor(Size current) const {
        const DisplayInfo display = displays.empty()
                                        ? DisplayInfo{.width = 1920, .height = 1080}
                                        : displays[std::min<std::size_t>(window.display, displays.size()) - 1];
        const Size usual = usualWindow.size;
        std::vector<Size> sizes = {usual, current};
        for (const int height : {540, 720, 900, 1080, 1440, 2160}) {
            const auto width = static_cast<int>(std::lround(static_cast<double>(height) * usual.width / usual.height));
            if (width >= 1 && width * display.scale <= display.width && height * display.scale < display.height)
                sizes.push_back({width, height});
        }
        std::ranges::sort(sizes, {}, [](Size size) { return std::pair(size.height, size.width); });
        sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
        return sizes;
    }

    void sizeWidget(Ui& ui, Window* shown) {
        const std::vector<Size> sizes = sizesFor(window.size);
        std::vector<std::string> names;
        names.reserve(sizes.size());
        for (const Size size : sizes) names.push_back(fmt::format("{} × {}", size.width, size.height));
        auto index = static_cast<int>(std::ranges::find(sizes, window.size) - sizes.begin());
        if (!ui.choice(word("Window size"), index, names, {.enabled = !window.fullscreen})) return;
        window.size = sizes[index];
        if (shown) shown->setSize(window.size.width, window.size.height);
        saved["window"]["width"] = window.size.width;
        saved["window"]["height"] = window.size.height;
        save();
    }

    void displayWidget(Ui& ui, Window* shown) {
        std::vector<std::string> names;
        for (const DisplayInfo& display : displays)
            names.push_back(fmt::format("{}: {}", names.size() + 1, display.name));
        int index = std::cmp_less_equal(window.display, names.size()) ? window.display - 1 : 0;
        if (!ui.choice(word("Display"), index, names)) return;
        saved["window"]["display"] = window.display = index + 1;
        if (shown) shown->setDisplay(window.display);
        save();
    }

    void windowWidgets(Ui& ui, Window* shown) {
        ui.heading(word("Window"));
        // The game or the desktop may have changed these.
        if (shown) window.fullscreen = shown->fullscreen(), window.vsync = shown->vsync();
        if (ui.toggle(word("Fullscreen"), window.fullscreen)) {
            if (shown) shown->setFullscreen(window.fullscreen);
            if (shown && !window.fullscreen && shown->resizable() && !std::as_const(saved)["window"]["width"].isNil())
                shown->setSize(window.size.width, window.size.height);
            saved["window"]["fullscreen"] = window.fullscreen;
            save();
        }
        if (!shown || shown->resizable()) sizeWidget(ui, shown);
        if (displays.size() > 1) displayWidget(ui, shown);
        if (ui.toggle(word("Vertical sync"), window.vsync)) {
            if (shown) shown->setVsync(window.vsync);
            saved["window"]["vsync"] = window.vsync;
            save();
        }
    }

    void keep(Input& input, const std::string& action, const ControlList& controls) {
        input.bind(action, controls, player);
        Value list = Value::list();
        for (const std::string& control : controls) list.append(control);
        Value& ofPlayer = saved["controls"][player];
        if (!std::holds_alternative<storage::Table>(ofPlayer.variant())) ofPlayer = Value();
        ofPlayer[action] = controls == usualControls[{player, action}] ? Value() : list;
    }

    // An action that had the new control gets the old one, so that no press does two things and none is left without.
    void rebind(Input& input, const std::string& action, bool gamepad, int slot, const std::string& fresh) {
        ControlList controls = input.bindings(action, player);
        const auto at = slotIn(controls, gamepad, slot);
        const std::string old = at == controls.end() ? "" : *at;
        const auto bySymbol = [&](const std::string& control) {
            return control.starts_with("physical:") ? input.keyAt(control.substr(9)) : control;
        };
        const auto giveUp = [&](ControlList& list) {
            for (std::string& control : list)
                if (!control.empty() && bySymbol(control) == bySymbol(fresh)) control = old;
        };
        if (bySymbol(old) == bySymbol(fresh)) return;
        giveUp(controls);
        if (at == controls.end())
            controls.push_back(fresh);
        else
            *at = fresh;
        std::erase(controls, "");
        keep(input, action, controls);
        for (const SettingsEntry& other : *options.actions) {
            if (other.name == action || !usualControls.contains({player, other.name})) continue;
            const ControlList before = input.bindings(other.name, player);
            ControlList after = before;
            giveUp(after);
            std::erase(after, "");
            if (after != before) keep(input, other.name, after);
        }
        save();
    }

    void controlWidgets(Ui& ui, Input& input) {
        ui.heading(word("Controls"));
        if (options.players > 1) {
            std::vector<std::string> names;
            for (int i = 1; i <= options.players; ++i) names.push_back(std::to_string(i));
            int index = player - 1;
            ui.choice(word("Player"), index, names);
            player = index + 1;
        }
        const double width = bindingWidth * ui.theme().textSize / Theme().textSize;
        for (const SettingsEntry& action : *options.actions) {
            if (!usualControls.contains({player, action.name})) continue;
            ControlList controls = input.bindings(action.name, player);
            ui.beginRow();
            ui.space(ui.theme().textSize * 0.4);
            ui.label(word(labelOf(action)));
            for (const bool gamepad : {false, true}) {
                for (int slot = 0; slot < columns[gamepad ? 1 : 0]; ++slot) {
                    const auto at = slotIn(controls, gamepad, slot);
                    std::string control = at == controls.end() ? "" : *at;
                    const BindingOptions binding{
                        .device = gamepad ? BindingDevice::Gamepad : BindingDevice::Keyboard,
                        .player = player,
                        .id = fmt::format("{} {} {}", action.name, gamepad ? "gamepad" : "key", slot + 1),
                        .width = width};
                    if (ui.binding("", control, binding)) rebind(input, action.name, gamepad, slot, control);
                }
            }
            ui.endRow();
        }
    }

    std::shared_ptr<input::Journal> journal;
    SettingsOptions options;
    Value saved;
    bool unsaved = false;

    double masterVolume = 1;
    std::map<std::string, double> groupVolumes;
    WindowChoices usualWindow, window;
    std::map<std::pair<int, std::string>, ControlList> usualControls;  // by player and action
    std::array<int, 2> columns = {1, 1};                               // of keys, and of a gamepad's buttons

    std::vector<DisplayInfo> displays;
    std::optional<std::uint64_t> shownIn;  // a frame of the journal
    int player = 1;
};

SettingsScreen::SettingsScreen(Input& input, const SettingsOptions& options) : impl_(std::make_shared<Impl>()) {
    Impl& state = *impl_;
    if (options.players < 1 || options.players > maxGamepads)
        fail("settings.new: players is {}; pass a number from 1 to {}", options.players, maxGamepads);
    storage::exists(options.name);  // refuses a name that no save can have
    state.journal = input.impl().openJournal(input);
    state.options = options;
    if (!options.volumes) state.options.volumes = {{"music"}, {"sound", "Effects"}};
    if (!options.actions) {
        state.options.actions.emplace();
        for (const std::string& action : input.actions()) state.options.actions->push_back({action});
    }

    state.masterVolume = audio::volume();
    for (const SettingsEntry& group : *state.options.volumes)
        state.groupVolumes[group.name] = audio::groupVolume(group.name);
    if (const Window* window = input.window())
        state.usualWindow = {window->fullscreen(), window->vsync(), window->askedSize()};
    state.window = state.usualWindow;
    for (const SettingsEntry& action : *state.options.actions) {
        input::actionNamed(input.impl(), "settings.new", action.name, 1);
        for (int player = 1; player <= options.players; ++player) {
            if (std::ranges::count(input.actions(player), action.name) == 0) continue;
            const ControlList& controls = state.usualControls[{player, action.name}] =
                input.bindings(action.name, player);
            const auto onGamepad = static_cast<int>(std::ranges::count_if(controls, isOnGamepad));
            state.columns[0] = std::clamp(static_cast<int>(controls.size()) - onGamepad, state.columns[0], 3);
            state.columns[1] = std::clamp(onGamepad, state.columns[1], 2);
        }
    }
    state.load();
    state.apply(input, false);
}

void SettingsScreen::widgets(Ui& ui) {
    Impl& state = *impl_;
    Input& input = state.input("settings:widgets");
    ui.impl().requireMenu("settings:widgets");
    const std::uint64_t frame = state.journal->frames();
    if (const auto last = std::exchange(state.shownIn, frame); state.options.window && (!last || *last + 1 < frame)) {
        state.displays = system::displays();
        if (input.window()) state.window.display = input.window()->display();
    }
    state.volumeWidgets(ui);
    if (state.options.window) state.windowWidgets(ui, input.window());
    if (!state.usualControls.empty()) state.controlWidgets(ui, input);
    // A slider that is being moved waits until it is let go.
    if (state.unsaved && (ui.back() || !ui.impl().controls.isAdjusting(input))) state.save();
}

bool SettingsScreen::draw(Draw& draw, Ui& ui) {
    Impl& state = *impl_;
    state.input("settings:draw");
    ui.beginMenu(draw, state.word("Settings"), {.id = "settings " + state.options.name, .modal = true});
    widgets(ui);
    ui.beginFooter();
    ui.beginRow();
    if (ui.button(state.word("Restore defaults"))) reset();
    const bool leaves = ui.button(state.word("Back")) || ui.back();
    ui.endRow();
    ui.endMenu();
    if (leaves && state.unsaved) state.save();
    return leaves;
}

void SettingsScreen::apply() {
    impl_->applyControls(impl_->input("settings:apply"), false);
    impl_->applyVolumes(false);
}

void SettingsScreen::reset() {
    Input& input = impl_->input("settings:reset");
    impl_->saved = Value();
    impl_->apply(input, true);
    impl_->save();
}

}  // namespace corsac
