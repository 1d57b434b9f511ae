#pragma once

// The codecs that generated bindings read their arguments and write their results with. lua/corsac/internal/wire/ is
// the other end, and docs/bindings.md describes both.
//
// A codec stands for a Lua type. Its `read` and `write` take whichever C++ types can hold such a value, so a
// declaration that does not match its C++ fails to compile.

#include "script/boundary.hpp"

#include <corsac/math.hpp>
#include <corsac/ramp.hpp>

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

namespace corsac::wire {

// Where arguments come from

// The cells of a message, which holds all of a call's tables.
struct Reader {
    const double* at;

    double number() { return *at++; }
    const void* pointer() { return std::bit_cast<const void*>(number()); }
    std::string_view text() {
        const auto* start = static_cast<const char*>(pointer());
        return {start, static_cast<std::size_t>(number())};
    }
};

template <class T>
struct Argument {
    T value;

    T number() const { return value; }
    T pointer() const { return value; }
};
template <class T>
Argument(T) -> Argument<T>;

struct Bytes {
    const void* start;
    double size;

    std::string_view text() const { return {static_cast<const char*>(start), static_cast<std::size_t>(size)}; }
};

// Where results go. A string is its offset and length in the text that `setResult` keeps.

// For results that fit in Lua's own array.
struct Fixed {
    double* at;
    std::string strings;
    bool hasStrings = false;

    void number(double value) { *at++ = value; }
    void finish() {
        if (hasStrings) script::setResult(std::move(strings));
    }
};

// For the rest. The cells follow the strings in that text, and Lua's array gets the size of the strings.
struct Growing {
    double* out;
    std::string strings, cells;
    bool hasStrings = false;

    void number(double value) { cells.append(reinterpret_cast<const char*>(&value), sizeof value); }
    void finish() {
        *out = static_cast<double>(strings.size());
        script::setResult(std::move(strings.append(cells)));
    }
};

// C++ types

template <class T, template <class...> class Template>
inline constexpr bool is = false;
template <template <class...> class Template, class... Parts>
inline constexpr bool is<Template<Parts...>, Template> = true;

template <class T>
using Plain = std::remove_cvref_t<T>;

template <class T>
struct Owner {
    using type = T;
};
template <class T>
struct Owner<std::span<const T>> {
    using type = std::vector<T>;
};
// What holds an argument for a parameter of the type T.
template <class T>
using Owning = typename Owner<Plain<T>>::type;

// References to the N members of a struct or an array.
template <int N>
auto members(auto& whole) {
    if constexpr (N == 2) {
        auto& [a, b] = whole;
        return std::tie(a, b);
    } else if constexpr (N == 3) {
        auto& [a, b, c] = whole;
        return std::tie(a, b, c);
    } else {
        auto& [a, b, c, d] = whole;
        return std::tie(a, b, c, d);
    }
}

// Reads over `to`, which holds its default.
template <class Codec, class T>
void read(auto&& in, T& to) {
    if constexpr (is<T, std::optional> && !requires { Codec::setsOptionals; })
        read<Codec>(in, to ? *to : to.emplace());
    else
        Codec::read(in, to);
}

template <class Codec>
void write(auto& out, const auto& from) {
    Codec::write(out, from);
}

template <class Codec, class T>
T take(auto&& in) {
    if constexpr (requires { Codec::at(nullptr); } && !std::is_pointer_v<T>) {
        return Codec::at(in.pointer());
    } else {
        T taken{};
        read<Codec>(in, taken);
        return taken;
    }
}

// Writes one of several results, all of which are nil if the whole is absent.
template <class Codec, class T>
void writePart(auto& out, const T& whole, const auto& part) {
    if constexpr (is<T, std::optional>)
        whole ? write<Codec>(out, part(*whole)) : out.number(0);
    else
        write<Codec>(out, part(whole));
}

// Codecs

struct Number {
    template <std::floating_point T>
    static void read(auto& in, T& to) {
        to = static_cast<T>(in.number());
    }
    template <class T>
    requires(std::is_arithmetic_v<T> && !std::same_as<T, bool>) static void write(auto& out, T from) {
        out.number(static_cast<double>(from));
    }
};

// Lua has checked that it fits an int. An unsigned one is a mask of bits, in which -1 sets them all.
struct Integer {
    template <class T>
    requires(std::same_as<T, int> || std::same_as<T, unsigned> ||
             std::same_as<T, std::int64_t>) static void read(auto& in, T& to) {
        to = static_cast<T>(static_cast<int>(in.number()));
    }
    template <class T>
    requires std::same_as < std::underlying_type_t<T>,
    int > static void read(auto& in, T& to) { to = static_cast<T>(static_cast<int>(in.number())); }
    static void write(auto& out, std::integral auto from) { Number::write(out, from); }
};

struct Wide {
    static void read(auto& in, std::int64_t& to) { to = static_cast<std::int64_t>(in.number()); }
    static void write(auto& out, std::int64_t from) { Number::write(out, from); }
};

struct Boolean {
    static void read(auto& in, bool& to) { to = in.number() != 0; }
    static void write(auto& out, std::same_as<bool> auto from) { out.number(from); }
};

struct False {
    static constexpr bool setsOptionals = true;
    static void read(auto& /*in*/, auto& to) { to = {}; }
};

struct Text {
    static void read(auto& in, std::string& to) { to = in.text(); }
    static void read(auto& in, const char*& to) { to = in.text().data(); }  // Lua ends its strings with a zero
    static void read(auto& in, std::string_view& to) { to = in.text(); }
    template <class T>
    static void read(auto& in, std::span<const T>& to) {
        const std::string_view text = in.text();
        to = {reinterpret_cast<const T*>(text.data()), text.size() / sizeof(T)};
    }
    static void write(auto& out, std::string_view from) {
        out.number(static_cast<double>(out.strings.size()));
        out.number(static_cast<double>(from.size()));
        out.strings += from;
        out.hasStrings = true;
    }
    template <class Array>
    requires(!std::convertible_to<Array, std::string_view>) static void write(auto& out, const Array& from) {
        write(out, std::string_view(reinterpret_cast<const char*>(from.data()), std::span(from).size_bytes()));
    }
};

// `Names::values<E>` lists the enumerators in the order of their Lua names.
template <class Names>
struct Enum {
    template <class E>
    static void read(auto& in, E& to) {
        to = Names::template values<E>[static_cast<int>(in.number())];
    }
    template <class E>
    static void write(auto& out, E from) {
        int index = 0;
        for (const E value : Names::template values<E>) {
            if (value == from) break;
            ++index;
        }
        out.number(index);
    }
};

// An object on the heap, which Lua's collector owns. Lua keeps a pointer to its `Root`, the first of its bases.
template <class T, class Root>
struct Handle {
    static constexpr bool setsOptionals = true;

    static T& at(const void* pointer) { return *static_cast<T*>(static_cast<Root*>(const_cast<void*>(pointer))); }
    static double address(Root* made) { return static_cast<double>(reinterpret_cast<std::uintptr_t>(made)); }

    template <class To>
    static void read(auto& in, To& to) {
        if constexpr (std::is_pointer_v<To>)
            to = &at(in.pointer());
        else if constexpr (std::is_assignable_v<To&, T&>)
            to = at(in.pointer());
        else
            to = typename To::value_type{at(in.pointer())};  // it stands for a struct whose first member it is
    }
    static void write(auto& out, const T& from) { out.number(address(new T(from))); }
};

// Three numbers, for a Vec2, a Vec3 or a Color. What Lua left out is 0 in a vector, and keeps its default in a colour.
struct Vector {
    static constexpr double absent = std::numeric_limits<double>::denorm_min();

    static double part(auto& in, double otherwise) {
        const double value = in.number();
        return value == absent ? otherwise : value;
    }
    static void read(auto& in, Vec3& to) { to = {part(in, 0), part(in, 0), part(in, 0)}; }
    static void read(auto& in, Color& to) { to = {part(in, to.r), part(in, to.g), part(in, to.b)}; }
    static void read(auto& in, Vec2& to) {
        const Vec3 all = take<Vector, Vec3>(in);
        to = {all.x, all.y};
    }
    static void write(auto& out, const Vec3& from) {
        for (const double value : {from.x, from.y, from.z}) out.number(value);
    }
    static void write(auto& out, const Color& from) { write(out, Vec3{from.r, from.g, from.b}); }
    static void write(auto& out, const Vec2& from) { write(out, Vec3{from.x, from.y, 0}); }
};

struct Matrix {
    static void read(auto& in, Mat4& to) { to = *static_cast<const Mat4*>(in.pointer()); }
    static void write(auto& out, const Mat4& from) {
        for (const float element : from.m) out.number(element);
    }
};

// A list of N items, for a struct or an array with that many members.
template <int N, class Item>
struct Tuple {
    static void read(auto& in, auto& to) {
        std::apply([&](auto&... member) { (wire::read<Item>(in, member), ...); }, members<N>(to));
    }
    static void write(auto& out, const auto& from) {
        std::apply([&](const auto&... member) { (wire::write<Item>(out, member), ...); }, members<N>(from));
    }
};

template <class Item>
struct List {
    template <class T>
    static void read(auto& in, std::vector<T>& to) {
        const auto count = static_cast<std::size_t>(in.number());
        to.clear();
        to.reserve(count);
        while (to.size() < count) to.push_back(take<Item, T>(in));
    }
    static void write(auto& out, const auto& from) {
        out.number(static_cast<double>(std::size(from)));
        for (const auto& item : from) wire::write<Item>(out, item);
    }
};

template <class Item>
struct Map {
    template <class T>
    static void read(auto& in, T& to) {
        while (in.number() != 0) {
            const std::string key(in.text());
            to.insert_or_assign(key, take<Item, typename T::mapped_type>(in));
        }
    }
    static void write(auto& out, const auto& from) {
        out.number(static_cast<double>(from.size()));
        for (const auto& [key, item] : from) {
            Text::write(out, key);
            wire::write<Item>(out, item);
        }
    }
};

template <class Item>
struct RampOf {
    template <class T>
    static void read(auto& in, Ramp<T>& to) {
        List<Item>::read(in, to.values);
        List<Number>::read(in, to.at);
    }
};

// Only results need it: an argument or a field that is nil is not sent.
template <class Item>
struct Optional {
    template <class T>
    static void write(auto& out, const T& from) {
        if constexpr (is<T, std::optional>) {
            from ? write(out, *from) : out.number(0);
        } else {
            out.number(1);
            wire::write<Item>(out, from);
        }
    }
};

// One choice of a union, which may be short for the whole C++ value.
template <class Codec, class T>
void readChoice(auto& in, T& to) {
    constexpr bool isNumber = std::same_as<Codec, Number>, isBoolean = std::same_as<Codec, Boolean>;
    if constexpr (is<T, std::optional> && isBoolean) {
        to = in.number() != 0 ? T(std::in_place) : std::nullopt;
    } else if constexpr (is<T, std::optional> && !requires { Codec::setsOptionals; }) {
        readChoice<Codec>(in, to.emplace());
    } else if constexpr (isBoolean && std::floating_point<T>) {
        to = in.number();
    } else if constexpr (is<T, std::vector> && requires { Codec::at(nullptr); }) {
        to = {Codec::at(in.pointer())};
    } else if constexpr (is<T, std::vector> && std::same_as<Codec, Text>) {
        to = {std::string(in.text())};
    } else if constexpr (isNumber && (std::same_as<T, Color> || std::same_as<T, Vec3>)) {
        const double all = in.number();
        to = {all, all, all};
    } else if constexpr (isNumber && std::same_as<T, Vec2>) {
        to.x = to.y = in.number();
    } else if constexpr (isNumber && requires { to.fill(0); }) {
        to.fill(in.number());
    } else if constexpr (isNumber && std::is_aggregate_v<T>) {
        to = {in.number()};
    } else if constexpr (std::same_as<Codec, Text> && std::is_aggregate_v<T>) {
        to = {std::string(in.text())};
    } else {
        read<Codec>(in, to);
    }
}

// As a result, it is always its last choice.
template <class... Choices>
struct OneOf {
    static constexpr bool setsOptionals = true;

    static void read(auto& in, auto& to) {
        int left = static_cast<int>(in.number());
        ((left-- == 0 ? readChoice<Choices>(in, to) : void()), ...);
    }
    static void write(auto& out, const auto& from) {
        wire::write<std::tuple_element_t<sizeof...(Choices) - 1, std::tuple<Choices...>>>(out, from);
    }
};

}  // namespace corsac::wire
