#include "formats/statements.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace corsac::formats {
namespace {

constexpr std::size_t maxWords = 1 << 20;

bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\v'; }
bool endsLine(char c) { return c == '\n' || c == '\r'; }

}  // namespace

std::optional<double> toNumber(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
    return std::abs(value) <= std::numeric_limits<float>::max() ? std::optional(value) : std::nullopt;
}

Statements::Statements(std::string_view text, const std::string& name) : rest_(text), name_(name) {
    if (text.find('\0') != std::string_view::npos) {
        fail("{}: it holds zero bytes, so it is binary, UTF-16 or damaged; save it as UTF-8 text", name);
    }
    if (rest_.starts_with("\xef\xbb\xbf")) rest_.remove_prefix(3);
}

bool Statements::readLine() {
    const std::string_view line(rest_.begin(), std::find_if(rest_.begin(), rest_.end(), endsLine));
    rest_.remove_prefix(line.size());
    unfinished_ = rest_.empty();
    if (!unfinished_) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    ++linesRead_;

    const std::size_t before = words_.size();
    for (const auto* at = line.begin(); (at = std::find_if_not(at, line.end(), isBlank)) != line.end();) {
        if (*at == '#') {
            // A material may be called "Material #25" or "#ff0000".
            const bool named = !words_.empty() && (words_[0] == "usemtl" || words_[0] == "newmtl");
            if (!named) return false;
        }
        if (words_.size() == maxWords) {
            refuse(fmt::format("the line has over {} words, which is the limit; split it", maxWords));
        }
        const auto* end = std::find_if(at, line.end(), isBlank);
        words_.emplace_back(at, end);
        at = end;
    }
    if (words_.size() == before || !words_.back().ends_with('\\')) return false;
    words_.back().remove_suffix(1);
    if (words_.back().empty()) words_.pop_back();
    return !rest_.empty();
}

bool Statements::next() {
    for (words_.clear(); words_.empty();) {
        if (rest_.empty()) return false;
        line_ = linesRead_ + 1;
        indented_ = isBlank(rest_.front());
        while (readLine()) {
        }
    }
    keyword_ = words_.front();
    words_.erase(words_.begin());
    return true;
}

std::string_view Statements::wordsFrom(std::size_t first) const {
    return first < words_.size() ? std::string_view(words_[first].begin(), words_.back().end()) : std::string_view();
}

double Statements::number(std::size_t word) const {
    if (word >= words_.size()) {
        refuse(fmt::format("'{}' has too few numbers; add them, or export the file again", keyword_));
    }
    const std::optional<double> value = toNumber(words_[word]);
    if (!value) refuse(fmt::format("'{:.40}' is not a finite number; write one such as -1.5", words_[word]));
    return *value;
}

}  // namespace corsac::formats
