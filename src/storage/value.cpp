#include <corsac/value.hpp>

#include "base/fail.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace corsac::storage {

namespace {

constexpr std::array kinds = {"nil", "a boolean", "a number", "a string", "a table"};

// Throws for a value of another kind, and gives null for nil.
template <class T>
const T* expect(const Value& value, const char* wanted) {
    const T* found = std::get_if<T>(&value.variant());
    if (found == nullptr && !value.isNil())
        fail("storage::Value: it is {}, not {}; look at its variant() first", kinds[value.variant().index()], wanted);
    return found;
}

bool includes(const Value& whole, const Value& part) {
    return std::ranges::all_of(part.table(), [&](const auto& entry) { return whole[entry.first] == entry.second; });
}

std::size_t countFilled(const Table& table) {
    return std::ranges::count_if(table, [](const auto& entry) { return !entry.second.isNil(); });
}

}  // namespace

double Key::checked(double number) {
    if (std::isnan(number)) fail("storage::Key: a key is nan; use another number");
    return number;
}

Value Value::list(std::initializer_list<Value> items) {
    Table table;
    for (const Value& item : items) table.emplace_hint(table.end(), table.size() + 1, item);
    return table;
}

Value Value::of(const Vec2& vector) {
    Value value = Table{{"x", vector.x}, {"y", vector.y}};
    value.setClassName("corsac.Vec2");
    return value;
}

Value Value::of(const Vec3& vector) {
    Value value = Table{{"x", vector.x}, {"y", vector.y}, {"z", vector.z}};
    value.setClassName("corsac.Vec3");
    return value;
}

bool Value::boolean(bool fallback) const { return isNil() ? fallback : *expect<bool>(*this, "a boolean"); }

double Value::number(double fallback) const { return isNil() ? fallback : *expect<double>(*this, "a number"); }

std::string Value::string(const std::string& fallback) const {
    return isNil() ? fallback : *expect<std::string>(*this, "a string");
}

const Table& Value::table() const {
    static const Table empty;
    return isNil() ? empty : *expect<Table>(*this, "a table");
}

Vec2 Value::vec2(const Vec2& fallback) const {
    return {(*this)["x"].number(fallback.x), (*this)["y"].number(fallback.y)};
}

Vec3 Value::vec3(const Vec3& fallback) const {
    return {(*this)["x"].number(fallback.x), (*this)["y"].number(fallback.y), (*this)["z"].number(fallback.z)};
}

const std::string& Value::className() const {
    static const std::string none;
    return className_ ? *className_ : none;
}

void Value::setClassName(std::string name) {
    writableTable();
    className_ = std::make_shared<const std::string>(std::move(name));
}

const Value& Value::operator[](const Key& key) const {
    static const Value nil;
    const auto found = table().find(key);
    return found == table().end() ? nil : found->second;
}

Value& Value::operator[](const Key& key) { return writableTable()[key]; }

Table& Value::writableTable() {
    if (expect<Table>(*this, "a table") == nullptr) data_.emplace<Table>();
    return std::get<Table>(data_);
}

std::size_t Value::length() const {
    for (auto entry = std::make_reverse_iterator(table().lower_bound(0x1p53)); entry != table().rend(); ++entry) {
        const double* number = std::get_if<double>(&entry->first.variant());
        if (number == nullptr || *number < 1) break;
        if (*number == std::floor(*number) && !entry->second.isNil()) return static_cast<std::size_t>(*number);
    }
    return 0;
}

void Value::append(Value item) { (*this)[length() + 1] = std::move(item); }

bool operator==(const Value& a, const Value& b) {
    if (!std::holds_alternative<Table>(a.data_) || !std::holds_alternative<Table>(b.data_)) return a.data_ == b.data_;
    return countFilled(a.table()) == countFilled(b.table()) && includes(a, b);
}

}  // namespace corsac::storage
