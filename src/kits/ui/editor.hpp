#pragma once

#include "ui/layout.hpp"

#include <corsac/input.hpp>

namespace corsac::ui {

// The text of the field that is being edited, with its caret, selection and history. Places in it are bytes.
class Editor {
public:
    // From the left of the line.
    struct Stretch {
        float from = 0, to = 0;
    };
    // What is drawn.
    struct View {
        std::string text;
        std::vector<Stretch> selection, underline;
        float caret = 0, scroll = 0;
    };

    // With the caret at the end.
    void begin(std::string_view text, const Item& field, const Style& style);
    const std::string& text() const { return now_.text; }
    // Takes the game's text, if it is not what the game was given.
    void replace(std::string_view text, const Item& field);

    // False if the key is not one for editing.
    bool takeKey(const InputEvent& event);
    static bool startsEditing(const InputEvent& event);
    // As on an arcade's table of scores: up and down change the last letter, right adds one, and left removes one.
    void takeDirection(int across, int up);
    void type(std::string_view text);
    void compose(Composition composition) { composition_ = std::move(composition); }
    bool isComposing() const { return !composition_.text.empty(); }

    // `x` is from the left of the field's text box. Two clicks select a word, and three everything.
    void click(float x, int clicks, bool extends);
    void drag(float x);

    // Works out the view, for a text box that wide.
    void show(float width);
    const View& view() const { return view_; }

private:
    struct State {
        std::string text;
        std::size_t caret = 0, anchor = 0;  // the selection lies between them
    };

    std::vector<TextCharacter> charactersOf(std::string_view text) const;
    std::size_t placeAt(float x) const;
    std::size_t stepFrom(std::size_t place, int by, bool byWord) const;
    std::size_t low() const { return std::min(now_.caret, now_.anchor); }
    std::size_t high() const { return std::max(now_.caret, now_.anchor); }
    void moveTo(std::size_t place, bool extends);
    void step(int by, bool byWord, bool extends);
    // Replaces the selection. Typing on from the last edit is undone together with it.
    void insert(std::string_view text, bool isTyping = false);
    void erase(int by, bool byWord);
    void copy() const;
    bool takeShortcut(const std::string& letter, bool shift);
    void travel(std::vector<State>& from, std::vector<State>& to);

    const Style* style_ = nullptr;
    State now_;
    std::vector<State> undo_, redo_;
    bool wasTyping_ = false;
    bool isPassword_ = false;
    std::size_t maxLength_ = 0;
    Composition composition_;
    View view_;
};

// A dot for each of its code points.
std::string masked(std::string_view text);

}  // namespace corsac::ui
