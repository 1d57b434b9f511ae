#pragma once

#include <corsac/math.hpp>

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <variant>

namespace corsac::storage {

template <class T>
concept Number = (std::integral<T> || std::floating_point<T>)&&!std::same_as<T, bool>;

/// What a table is indexed by: a boolean, a number other than NaN, or a string.
class Key {
public:
    using Variant = std::variant<bool, double, std::string>;

    Key(std::same_as<bool> auto boolean) : data_(boolean) {}
    Key(Number auto number) : data_(checked(static_cast<double>(number))) {}
    Key(std::string string) : data_(std::move(string)) {}
    Key(const char* string) : data_(std::string(string)) {}

    const Variant& variant() const { return data_; }

    friend bool operator==(const Key&, const Key&) = default;
    friend bool operator<(const Key& a, const Key& b) { return a.data_ < b.data_; }

private:
    static double checked(double number);

    Variant data_;
};

class Value;
using Table = std::map<Key, Value>;

/// Plain data, as Lua has it: nil, a boolean, a number, a string of any bytes, or a table. Copies are deep.
class Value {
public:
    using Variant = std::variant<std::monostate, bool, double, std::string, Table>;

    Value() = default;
    Value(std::same_as<bool> auto boolean) : data_(boolean) {}
    Value(Number auto number) : data_(static_cast<double>(number)) {}
    Value(std::string string) : data_(std::move(string)) {}
    Value(const char* string) : data_(std::string(string)) {}
    Value(Table table) : data_(std::move(table)) {}
    /// A table of the vector's components, which Lua loads as a vector.
    template <class Vector>
    requires std::same_as<Vector, Vec2> || std::same_as<Vector, Vec3> Value(const Vector& vector) : Value(of(vector)) {}

    /// A table with the keys 1, 2, 3 and so on.
    static Value list(std::initializer_list<Value> items = {});

    bool isNil() const { return std::holds_alternative<std::monostate>(data_); }
    const Variant& variant() const { return data_; }

    /// Each gives `fallback` for nil, and throws for a value of another kind.
    bool boolean(bool fallback = false) const;
    double number(double fallback = 0) const;
    std::string string(const std::string& fallback = {}) const;
    /// Empty for nil.
    const Table& table() const;
    /// The fields x, y and z of a table. One that is missing is taken from `fallback`.
    Vec2 vec2(const Vec2& fallback = {}) const;
    Vec3 vec3(const Vec3& fallback = {}) const;

    /// What a table is an object of, such as "Player", or empty. A save keeps it, and Lua finds the metatable by it.
    const std::string& className() const;
    /// Turns nil into a table.
    void setClassName(std::string name);

    /// Nil if there is no such key, or if this is nil.
    const Value& operator[](const Key& key) const;
    /// Turns nil into a table, and adds the key if it is missing. Keys that hold nil are not saved.
    Value& operator[](const Key& key);

    /// The highest whole-numbered key that holds something, or 0.
    std::size_t length() const;
    /// Sets the key after that one.
    void append(Value item);

    friend bool operator==(const Value& a, const Value& b);

private:
    static Value of(const Vec2& vector);
    static Value of(const Vec3& vector);
    Table& writableTable();

    Variant data_;
    std::shared_ptr<const std::string> className_;
};

}  // namespace corsac::storage
