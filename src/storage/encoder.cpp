#include "storage/format.hpp"

#include "base/fail.hpp"
#include "storage/trail.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_map>

namespace corsac::storage {

namespace {

using Json = nlohmann::json;

bool isUtf8(std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return true;
    try {
        return !Json(text).dump().empty();
    } catch (const Json::type_error&) {
        return false;
    }
}

// Writes the text as it walks, with each member on a line of its own. Shared tables follow the data, in the order in
// which it first refers to them, so that the nesting stays shallow however they are linked.
class Encoder {
public:
    explicit Encoder(const Graph& data) : data_(data), trail_(data) {}

    // The format and the version come first, for whoever opens the file.
    std::string file() && {
        open('{');
        startField("format");
        write(std::string_view(formatName));
        startField("version");
        const std::size_t versionAt = text_.size();
        text_ += '1';
        startField("data");
        write(Cell{Kind::Table, static_cast<double>(data_.root)});
        if (!shared_.empty()) writeShared();
        close('}');
        text_ += '\n';
        if (hasClass_ || !shared_.empty()) text_[versionAt] = '2';
        checkSize(text_.size());
        return std::move(text_);
    }

private:
    using Cell = Graph::Cell;
    using Kind = Graph::Kind;

    void writeShared() {
        startField("shared");
        open('[');
        // The list grows on the way.
        for (std::size_t number = 1; number <= shared_.size(); ++number) {
            startMember();
            trail_.startAt(fmt::format("shared[{}]", number));
            write(data_.tables[shared_[number - 1]]);
        }
        close(']');
    }

    void write(Cell cell) {
        if (cell.kind == Kind::Boolean) {
            text_ += cell.number != 0 ? "true" : "false";
        } else if (cell.kind == Kind::Number) {
            write(cell.number);
        } else if (cell.kind == Kind::String) {
            write(data_.string(cell.index()));
        } else if (!data_.tables[cell.index()].isShared) {
            write(data_.tables[cell.index()]);
        } else {
            const auto [found, isNew] = numbers_.try_emplace(cell.index(), shared_.size() + 1);
            if (isNew) shared_.push_back(cell.index());
            text_ += fmt::format(R"({{"{}": {}}})", referenceTag, found->second);
        }
    }

    void write(double number) {
        if (!std::isfinite(number)) return tagged(numberTag, std::isnan(number) ? "nan" : number > 0 ? "inf" : "-inf");
        const bool isWhole = number == std::floor(number) && std::abs(number) <= 0x1p53;
        if (isWhole && !(number == 0 && std::signbit(number)))
            text_ += std::to_string(static_cast<std::int64_t>(number));
        else
            text_ += Json(number).dump();
    }

    void write(std::string_view string) {
        const auto isPlain = [](unsigned char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
        if (std::ranges::all_of(string, isPlain)) {
            text_.append(1, '"').append(string).append(1, '"');
        } else if (isUtf8(string)) {
            text_ += Json(string).dump();
        } else {
            std::string hex;
            for (const unsigned char byte : string) hex.append({digits[byte >> 4], digits[byte & 15]});
            tagged(bytesTag, hex);
        }
    }

    void write(const Graph::Node& table) {
        trail_.checkDepth();
        std::span<const Graph::Entry> entries = std::span(data_.entries).subspan(table.first, table.count);
        const auto byKey = [this](const auto& a, const auto& b) { return data_.compare(a.key(), b.key()) < 0; };
        std::vector<Graph::Entry> sorted;
        if (!std::ranges::is_sorted(entries, byKey)) {
            sorted.assign(entries.begin(), entries.end());
            std::ranges::sort(sorted, byKey);
            entries = sorted;
        }
        bool isList = true, isRecord = true;
        double count = 0;
        for (const Graph::Entry& entry : entries) {
            const Cell key = entry.key();
            isList = isList && key.kind == Kind::Number && key.number == ++count;
            isRecord = isRecord && key.kind == Kind::String && !isTag(data_.string(key.index())) &&
                       isUtf8(data_.string(key.index()));
        }

        const bool isObject = isRecord || !isList || table.className >= 0;
        if (isObject) open('{');
        if (table.className >= 0) {
            hasClass_ = true;
            startField(classTag);
            write(data_.string(table.className));
        }
        if (!isRecord) {
            if (isObject) startField(isList ? listTag : tableTag);
            open('[');
        }
        for (const Graph::Entry& entry : entries) {
            trail_.enter(entry.key());
            if (isRecord) {
                startField(data_.string(entry.key().index()));
                write(entry.value());
            } else if (isList) {
                element(entry.value());
            } else {
                pair(entry);
            }
            trail_.leave();
        }
        if (!isRecord) close(']');
        if (isObject) close('}');
    }

    void tagged(std::string_view tag, std::string_view content) {
        open('{');
        startField(tag);
        write(content);
        close('}');
    }

    void pair(const Graph::Entry& entry) {
        startMember();
        open('[');
        element(entry.key());
        element(entry.value());
        close(']');
    }

    void element(Cell cell) {
        startMember();
        write(cell);
    }

    void startField(std::string_view name) {
        startMember();
        write(name);
        text_ += ": ";
    }

    void startMember() {
        checkSize(text_.size());
        if (!std::exchange(isEmpty_, false)) text_ += ',';
        newLine();
    }

    void open(char bracket) {
        text_ += bracket;
        ++indent_;
        isEmpty_ = true;
    }

    void close(char bracket) {
        --indent_;
        if (!std::exchange(isEmpty_, false)) newLine();
        text_ += bracket;
    }

    void newLine() { text_.append(1, '\n').append(indent_, '\t'); }

    static constexpr const char* digits = "0123456789abcdef";
    const Graph& data_;
    Trail trail_;
    std::vector<std::size_t> shared_;                       // the indices of the shared tables that have been met
    std::unordered_map<std::size_t, std::size_t> numbers_;  // by such an index, its place in that list, from 1
    std::string text_;
    std::size_t indent_ = 0;
    bool isEmpty_ = false;  // nothing follows the last opening bracket
    bool hasClass_ = false;
};

}  // namespace

std::string encode(const Graph& data) { return Encoder(data).file(); }

}  // namespace corsac::storage
