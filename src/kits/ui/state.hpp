#pragma once

#include "base/stopwatch.hpp"
#include "input/journal.hpp"
#include "ui/controls.hpp"

#include <corsac/input.hpp>

#include <map>

namespace corsac {

// A widget's call cannot know where the widget will be, since that depends on those that follow. So the player's input
// is applied to the menus as they were last drawn, which is what the player saw, and each call then finds its own item
// there and takes that one's intent.
struct Ui::Impl {
    static constexpr int maxItems = 1 << 20, maxDepth = 64;
    static constexpr std::size_t maxLabelBytes = 64 << 10, maxMenuBytes = 64 << 20;

    Input& input(const char* call) const;
    // Throws unless a menu is being built.
    void requireMenu(const char* call) const {
        if (!menu) [[unlikely]]
            failOutsideMenu(call);
    }
    // Adds an item to the open container. The reference lasts until the next call.
    ui::Item& add(const char* call, ui::Kind kind, std::string_view label, std::optional<double> width = {});
    // Gives the last item the memory of the one that it was in the last frame, and takes that one's intent as `answer`.
    void recall(std::string_view name);
    ui::Item& open(const char* call, ui::Kind kind, std::optional<double> width, double size);
    void close(const char* call, ui::Kind kind);
    // The menus that were last drawn, or none if a frame has passed without any.
    std::span<ui::Menu* const> onScreen() const;

    std::shared_ptr<input::Journal> journal;
    std::uint64_t position = 0;  // in the journal
    ui::Style style;
    ui::Controls controls;
    std::map<std::string, ui::Menu, std::less<>> menus;

    std::uint64_t frame = 1, drawFrame = 0, inputFrame = 0;
    double dt = 0;
    Stopwatch clock;               // for a loop of the game's own
    std::vector<ui::Menu*> shown;  // in this frame, from back to front
    ui::Menu* last = nullptr;      // that was begun

    // The menu that is being built.
    ui::Menu* menu = nullptr;
    Draw* draw = nullptr;
    MenuOptions options;
    ui::Page page;
    ui::Intent answer;
    const ui::Item* recalled = nullptr;  // whose intent that was
    int container = ui::none, depth = 0;
    int expected = 0;                                  // the item of the last frame that most likely comes next
    std::vector<std::pair<std::uint64_t, int>> byKey;  // those items, sorted, once that guess has failed

private:
    [[noreturn]] static void failOutsideMenu(const char* call);
};

namespace ui {

// Throws unless the value is from `least` to a length that no view has.
float checkedLength(const char* call, const char* name, double value, double least = 0);
void checkColor(const char* call, const char* name, const Color& color);
void checkTheme(const char* call, const Theme& theme);
void paint(Draw& draw, const Menu& menu, const Style& style, const Controls& controls);

}  // namespace ui

}  // namespace corsac
