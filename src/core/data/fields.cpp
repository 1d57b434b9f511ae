#include "data/fields.hpp"

#include "base/fail.hpp"

#include <corsac/data.hpp>

#include <algorithm>
#include <bit>

namespace corsac::data {

namespace {

// Reads a format. The sizes that Lua leaves to the machine are those of 64-bit Linux on every system.
class Layout {
public:
    enum class Kind : std::uint8_t { Signed, Unsigned, Float, Double, Fixed, Counted, Terminated, Padding, Setting };

    Layout(std::string_view format, const char* call) : rest_(format), call_(call) {}

    // Moves to the next item, which comes after `offset` bytes. False at the end.
    [[gnu::always_inline]] bool next(std::size_t offset) {
        if (rest_.empty()) return false;
        const bool onlyAligns = rest_[0] == 'X';
        rest_.remove_prefix(onlyAligns ? 1 : 0);
        if (!rest_.empty())
            readOption();
        else
            kind = Kind::Setting;
        if (onlyAligns && (kind == Kind::Fixed || kind == Kind::Setting || size == 0))
            fail("{}: the format has an X with no number's letter after it; write it as in \"Xi4\"", call_);
        padding = maxAlignment_ == 1 || kind == Kind::Fixed ? 0 : paddingAt(offset);
        if (onlyAligns) kind = Kind::Padding, size = 0;
        if (offset + padding + size > maxBytes) fail("{}: it comes to over the limit of 1 GiB; split it", call_);
        return true;
    }

    Kind kind = Kind::Setting;
    std::size_t size = 0, padding = 0;
    bool isLittleEndian = true;

private:
    std::size_t paddingAt(std::size_t offset) const {
        const std::size_t alignment = std::clamp<std::size_t>(size, 1, maxAlignment_);
        if (!std::has_single_bit(alignment))
            fail("{}: the format asks for an alignment of {}; use a power of 2", call_, alignment);
        return (0 - offset) & (alignment - 1);
    }

    [[gnu::always_inline]] void readOption() {
        const char letter = rest_[0];
        rest_.remove_prefix(1);
        const Kind whole = letter >= 'a' ? Kind::Signed : Kind::Unsigned;
        kind = Kind::Setting;
        size = 0;
        switch (letter) {
        case 'b':
        case 'B': return set(whole, 1);
        case 'h':
        case 'H': return set(whole, 2);
        case 'l':
        case 'L':
        case 'j':
        case 'J':
        case 'T': return set(whole, 8);
        case 'i':
        case 'I': return set(whole, width(4));
        case 'f': return set(Kind::Float, 4);
        case 'd':
        case 'n': return set(Kind::Double, 8);
        case 's': return set(Kind::Counted, width(8));
        case 'z': return set(Kind::Terminated, 0);
        case 'x': return set(Kind::Padding, 1);
        case 'c':
            if (!hasDigit()) fail("{}: the format has a c with no size; write it as in \"c8\"", call_);
            return set(Kind::Fixed, count());
        case '<':
        case '=':
        case '>': isLittleEndian = letter != '>'; return;
        case '!': maxAlignment_ = width(8); return;
        case ' ': return;
        default: fail("{}: the format has {:?}; use only <>=! bBhHiIlLjJT fdn czs xX and spaces", call_, letter);
        }
    }

    void set(Kind newKind, std::size_t newSize) {
        kind = newKind;
        size = newSize;
    }

    bool hasDigit() const { return !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9'; }

    std::size_t count() {
        std::size_t number = 0;
        for (; hasDigit(); rest_.remove_prefix(1)) number = std::min(10 * number + (rest_[0] - '0'), maxBytes + 1);
        return number;
    }

    std::size_t width(std::size_t usual) {
        const std::size_t bytes = hasDigit() ? count() : usual;
        if (bytes < 1 || bytes > 16) fail("{}: the format has a size of {}; use 1 to 16 bytes", call_, bytes);
        return bytes;
    }

    std::string_view rest_;
    const char* call_;
    std::size_t maxAlignment_ = 1;
};

using FieldKind = Layout::Kind;

void putBits(std::string& bytes, const Layout& item, std::uint64_t bits, bool isNegative = false) {
    const std::uint64_t extension = isNegative ? UINT64_MAX : 0;
    for (std::size_t i = 0; i < item.size; ++i) {
        const std::size_t place = item.isLittleEndian ? i : item.size - 1 - i;
        bytes.push_back(static_cast<char>(place < 8 ? bits >> 8 * place : extension));
    }
}

void putInteger(std::string& bytes, const Layout& item, std::int64_t value, std::size_t position) {
    const bool isSigned = item.kind == FieldKind::Signed;
    if (item.size < 8) {
        const std::int64_t span = std::int64_t{1} << 8 * item.size, lowest = isSigned ? -span / 2 : 0;
        if (value < lowest || value >= lowest + span)
            fail("data.pack: value {} is {}; pass {} to {}, or give it more bytes", position, value, lowest,
                 lowest + span - 1);
    }
    putBits(bytes, item, value, isSigned && value < 0);
}

void putString(std::string& bytes, const Layout& item, std::string_view string, std::size_t position) {
    if (item.kind == FieldKind::Terminated) {
        if (string.find('\0') != std::string_view::npos)
            fail("data.pack: value {} holds a zero byte, which would end it; use s in place of z", position);
        bytes.append(string).push_back('\0');
        return;
    }
    const std::size_t most = item.kind == FieldKind::Fixed ? item.size
                             : item.size < 4               ? (std::size_t{1} << 8 * item.size) - 1
                                                           : maxBytes;
    if (string.size() > most)
        fail("data.pack: value {} has {} bytes; pass at most {}, or give it more room", position, string.size(), most);
    if (item.kind == FieldKind::Counted) putBits(bytes, item, string.size());
    bytes.append(string);
    if (item.kind == FieldKind::Fixed) bytes.append(most - string.size(), '\0');
}

std::uint64_t takeBits(std::string_view bytes, const Layout& item) {
    const auto byte = [&](std::size_t i) {
        return static_cast<unsigned char>(bytes[item.isLittleEndian ? i : item.size - 1 - i]);
    };
    std::uint64_t bits = 0;
    for (std::size_t i = std::min<std::size_t>(item.size, 8); i-- > 0;) bits = bits << 8 | byte(i);
    const bool isSigned = item.kind == FieldKind::Signed;
    if (isSigned && item.size < 8) {
        const std::uint64_t sign = std::uint64_t{1} << (8 * item.size - 1);
        bits = (bits ^ sign) - sign;
    }
    for (std::size_t i = 8; i < item.size; ++i)
        if (byte(i) != (isSigned && bits >> 63 != 0 ? 255 : 0))
            fail("data.unpack: an integer of {} bytes does not fit in 64 bits; read it with c{}", item.size, item.size);
    return bits;
}

class ListSource final : public FieldSource {
public:
    explicit ListSource(const std::vector<Field>& fields) : fields_(fields) {}

    std::int64_t integer() override {
        const Field& field = take(false);
        if (const auto* whole = std::get_if<std::int64_t>(&field)) return *whole;
        return integerField(std::get<double>(field), taken_);
    }

    double number() override {
        const Field& field = take(false);
        const auto* whole = std::get_if<std::int64_t>(&field);
        return whole ? static_cast<double>(*whole) : std::get<double>(field);
    }

    std::string_view string() override { return std::get<std::string>(take(true)); }

private:
    const Field& take(bool isString) {
        const auto kind = [](bool string) { return string ? "a string" : "a number"; };
        if (++taken_ > fields_.size()) refuseField(taken_, "missing", kind(isString));
        const Field& field = fields_[taken_ - 1];
        if (std::holds_alternative<std::string>(field) != isString)
            refuseField(taken_, kind(!isString), kind(isString));
        return field;
    }

    const std::vector<Field>& fields_;
    std::size_t taken_ = 0;
};

struct ListSink final : FieldSink {
    void integer(std::int64_t value, bool /*isSigned*/) override { fields.emplace_back(value); }
    void number(double value) override { fields.emplace_back(value); }
    void string(std::string_view value) override { fields.emplace_back(std::string(value)); }

    std::vector<Field> fields;
};

}  // namespace

std::int64_t integerField(double number, std::size_t position) {
    if (number >= -0x1p63 && number < 0x1p64) {
        const double wrapped = number < 0x1p63 ? number : number - 0x1p64;
        if (const auto whole = static_cast<std::int64_t>(wrapped); static_cast<double>(whole) == wrapped) return whole;
    }
    refuseField(position, fmt::format("{}", number), "a whole number that fits in 64 bits");
}

void refuseField(std::size_t position, std::string_view found, const char* wanted) {
    fail("data.pack: value {} is {}; pass {}", position, found, wanted);
}

std::string packFields(std::string_view format, FieldSource& source) {
    std::string bytes;
    std::size_t position = 0;
    for (Layout item(format, "data.pack"); item.next(bytes.size());) {
        const std::size_t zeros = item.padding + (item.kind == FieldKind::Padding ? item.size : 0);
        if (zeros > 0) bytes.append(zeros, '\0');
        if (item.kind >= FieldKind::Padding) continue;
        ++position;
        if (item.kind <= FieldKind::Unsigned)
            putInteger(bytes, item, source.integer(), position);
        else if (item.kind == FieldKind::Float)
            putBits(bytes, item, std::bit_cast<std::uint32_t>(static_cast<float>(source.number())));
        else if (item.kind == FieldKind::Double)
            putBits(bytes, item, std::bit_cast<std::uint64_t>(source.number()));
        else
            putString(bytes, item, source.string(), position);
    }
    return bytes;
}

std::size_t unpackFields(std::string_view format, std::string_view bytes, std::size_t offset, FieldSink& sink) {
    const auto take = [&](std::uint64_t size) {
        if (offset > bytes.size() || size > bytes.size() - offset)
            fail("data.unpack: the {} bytes end before the format does; check that they are whole", bytes.size());
        offset += size;
        return bytes.substr(offset - size, size);
    };
    take(0);
    for (Layout item(format, "data.unpack"); item.next(offset);) {
        const std::string_view field = take(item.padding + item.size).substr(item.padding);
        if (item.kind <= FieldKind::Unsigned) {
            sink.integer(static_cast<std::int64_t>(takeBits(field, item)), item.kind == FieldKind::Signed);
        } else if (item.kind == FieldKind::Float) {
            sink.number(std::bit_cast<float>(static_cast<std::uint32_t>(takeBits(field, item))));
        } else if (item.kind == FieldKind::Double) {
            sink.number(std::bit_cast<double>(takeBits(field, item)));
        } else if (item.kind == FieldKind::Terminated) {
            sink.string(take(std::min(bytes.find('\0', offset), bytes.size()) - offset));
            take(1);
        } else if (item.kind < FieldKind::Padding) {
            sink.string(item.kind == FieldKind::Fixed ? field : take(takeBits(field, item)));
        }
    }
    return offset;
}

std::string pack(std::string_view format, const std::vector<Field>& fields) {
    ListSource source(fields);
    return packFields(format, source);
}

Unpacked unpack(std::string_view format, std::string_view bytes, std::size_t offset) {
    ListSink sink;
    const std::size_t end = unpackFields(format, bytes, offset, sink);
    return {std::move(sink.fields), end};
}

std::size_t packedSize(std::string_view format) {
    std::size_t size = 0;
    for (Layout item(format, "data.packedSize"); item.next(size); size += item.padding + item.size)
        if (item.kind == FieldKind::Counted || item.kind == FieldKind::Terminated)
            fail("data.packedSize: the format has s or z, whose size depends on the string; use c");
    return size;
}

}  // namespace corsac::data
