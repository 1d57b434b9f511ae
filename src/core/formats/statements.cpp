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

// The bytes of the blank at `at`, or 0. Text that was pasted from a web page has no-break spaces.
int blankAt(const char* at, const char* end) {
    if (at == end) return 0;
    return isBlank(*at) ? 1 : *at == '\xc2' && at + 1 != end && at[1] == '\xa0' ? 2 : 0;
}

const char* afterBlanks(const char* at, const char* end) {
    while (const int size = blankAt(at, end)) at += size;
    return at;
}

// A material may be called "Material #25" or "#ff0000", and its texture "Map #3.png". `rest` starts at the "#".
bool hashIsInName(const std::vector<std::string_view>& before, std::string_view rest) {
    if (before.empty()) return false;
    if (before[0] == "usemtl" || before[0] == "newmtl") return true;
    if (before[0] != "mtllib" && !before[0].starts_with("map_")) return false;
    const bool hasName = before.back().find('.') != std::string_view::npos && !toNumber(before.back());
    return !hasName && rest.size() > 1 && !isBlank(rest[1]);
}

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
    for (const auto* at = line.begin(); (at = afterBlanks(at, line.end())) != line.end();) {
        if (*at == '#' && !hashIsInName(words_, {at, line.end()})) return false;
        if (words_.size() == maxWords) {
            refuse(fmt::format("the line has over {} words, which is the limit; split it", maxWords));
        }
        const auto* end = at;
        while (end != line.end() && blankAt(end, line.end()) == 0) ++end;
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
