#pragma once

#include "data/json_document.hpp"

namespace corsac::data {

// Writes JSON text, as a walk of Lua's tables or of a Value tells it to. Its errors say where in the data they are.
class JsonWriter {
public:
    // What a table's keys are, from which `open` tells whether it is an array.
    struct Keys {
        void addNumber(double number);

        std::size_t strings = 0, indices = 0;
        double highest = 0;
        std::optional<std::string> other;  // describes one that is neither
    };

    explicit JsonWriter(int indent);

    void null() { text_ += "null"; }
    void boolean(bool value) { text_ += value ? "true" : "false"; }
    void number(double value);
    void string(std::string_view value);

    // Starts a table, and gives true if it is an object. Then each value follows a `key`, whose text must last until
    // the next. In an array, each of the items from 1 to the highest follows an `item`.
    bool open(const Keys& keys, bool isObjectIfEmpty);
    void key(std::string_view name);
    void item();
    void close();

    // `what` is said of the value that comes next, as in "is a function".
    [[noreturn]] void refuse(std::string_view what, std::string_view remedy) const;

    const std::string& text() const { return text_; }

private:
    struct Level {
        bool isObject = false;
        std::size_t count = 0;
        std::string_view key;
    };

    void newLine();

    std::string text_;
    std::vector<Level> levels_;
    std::size_t indent_;
};

}  // namespace corsac::data
