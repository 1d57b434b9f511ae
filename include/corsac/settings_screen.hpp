#pragma once

#include <corsac/ui.hpp>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace corsac {

/// A volume group or an action that the player can set.
struct SettingsEntry {
    std::string name;
    std::string label;  ///< unless given, the name with a capital
};

struct SettingsOptions {
    std::string name = "settings-screen";  ///< of its save
    /// Sliders after that of the master volume. Unless given, "music" and "sound".
    std::optional<std::vector<SettingsEntry>> volumes;
    bool window = true;  ///< offers fullscreen, the window's size, the display and vertical sync
    /// Those that can be rebound. Unless given, all of the first player's.
    std::optional<std::vector<SettingsEntry>> actions;
    int players = 1;
    /// Replaces the screen's English words, as in {"Back", "Retour"}.
    std::map<std::string, std::string> words;
};

/// A ready menu for volumes, the window and controls, which saves whatever the player changes. Copies refer to the
/// same screen.
class SettingsScreen {
public:
    /// Takes the volumes, the window and the actions as they are now for the defaults, and then applies what was saved.
    explicit SettingsScreen(Input& input, const SettingsOptions& options = {});

    /// Draws it as a modal menu. Gives true when the player leaves.
    bool draw(Draw& draw, Ui& ui);
    /// Only its widgets, for a menu of the game's own.
    void widgets(Ui& ui);

    /// Applies the player's controls and volumes again, as after the game has bound its actions anew.
    void apply();
    /// Returns to the defaults, and saves that.
    void reset();

private:
    struct Impl;
    std::shared_ptr<Impl> impl_;
};

}  // namespace corsac
