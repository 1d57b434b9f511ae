#pragma once

#include "base/fail.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::formats {

// A whole word as a finite number that fits a float, in any locale.
std::optional<double> toNumber(std::string_view word);

// Steps through an OBJ or MTL file, whose statements are a keyword and words on a line. Deals with a byte-order mark,
// any line ending, comments, and a backslash that joins two lines.
class Statements {
public:
    Statements(std::string_view text, const std::string& name);

    // Moves to the next statement; false at the end.
    bool next();

    std::string_view keyword() const { return keyword_; }
    const std::vector<std::string_view>& words() const { return words_; }
    // The text from word `first` to the last, for names that hold spaces.
    std::string_view wordsFrom(std::size_t first) const;
    double number(std::size_t word) const;
    double number(std::size_t word, double absent) const { return word < words_.size() ? number(word) : absent; }
    int line() const { return line_; }
    bool indented() const { return indented_; }
    // Whether the text stops in this statement, with no line ending.
    bool unfinished() const { return unfinished_; }

    [[noreturn]] void refuse(const std::string& why) const { fail("{}:{}: {}", name_, line_, why); }

private:
    // Adds one line's words, and says whether the statement goes on.
    bool readLine();

    std::string_view rest_, keyword_;
    const std::string& name_;
    std::vector<std::string_view> words_;
    int line_ = 0, linesRead_ = 0;
    bool indented_ = false, unfinished_ = false;
};

}  // namespace corsac::formats
