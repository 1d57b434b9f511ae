#pragma once

// Values to bytes and back, the same on every machine. Recordings are stored this way, so it may never change.
//
// It takes booleans, integers, enums, finite doubles, strings, optionals and vectors, and any struct for which
// `fields(value)` gives a std::tie of its members.

#include <corsac/math.hpp>

#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace corsac {

inline auto fields(Size& size) { return std::tie(size.width, size.height); }
inline auto fields(Vec3& vector) { return std::tie(vector.x, vector.y, vector.z); }

class Packer {
public:
    std::string bytes;

    // Little-endian.
    void addFixed(std::uint64_t value, int size) {
        for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
    }

    // LEB128.
    void addCount(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
        bytes += static_cast<char>(value);
    }

    template <class T>
    void add(const T& value) {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            addCount(static_cast<std::uint64_t>(value));
        } else if constexpr (std::is_same_v<T, double>) {
            addFixed(std::bit_cast<std::uint64_t>(value), 8);
        } else if constexpr (std::is_convertible_v<T, std::string_view>) {
            addCount(value.size());
            bytes += value;
        } else if constexpr (requires { value.has_value(); }) {
            add(value.has_value());
            if (value) add(*value);
        } else if constexpr (requires { value.begin(); }) {
            addCount(value.size());
            for (const auto& item : value) add(item);
        } else {
            std::apply([&](const auto&... field) { (add(field), ...); }, fields(const_cast<T&>(value)));
        }
    }
};

// Safe on any bytes: once they run out or make no sense it gives zeros, and `failed` is true.
class Unpacker {
public:
    static constexpr std::uint64_t maxItems = 1 << 20;  // of a vector

    explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

    bool failed() const { return failed_; }
    std::string_view rest() const { return rest_; }

    std::string_view takeBytes(std::uint64_t size) {
        if (!require(size <= rest_.size())) return {};
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }

    std::uint64_t takeFixed(int size) {
        std::uint64_t value = 0;
        const std::string_view bytes = takeBytes(size);
        for (std::size_t i = bytes.size(); i-- > 0;) value = value << 8 | static_cast<unsigned char>(bytes[i]);
        return value;
    }

    std::uint64_t takeCount() {
        std::uint64_t value = 0;
        for (int shift = 0; require(shift < 64); shift += 7) {
            const std::uint64_t byte = takeFixed(1);
            value |= (byte & 0x7f) << shift;
            if (byte < 0x80) return value;
        }
        return 0;
    }

    template <class T>
    void take(T& value) {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            const std::uint64_t count = takeCount();
            value = static_cast<T>(count);
            require(static_cast<std::uint64_t>(value) == count);
        } else if constexpr (std::is_same_v<T, double>) {
            value = std::bit_cast<double>(takeFixed(8));
            require(std::isfinite(value));
        } else if constexpr (std::is_convertible_v<T, std::string_view>) {
            value = takeBytes(takeCount());
        } else if constexpr (requires { value.has_value(); }) {
            if (takeCount() != 0) take(value.emplace());
        } else if constexpr (requires { value.begin(); }) {
            for (std::uint64_t left = takeCount(); left > 0 && require(left <= maxItems); --left)
                take(value.emplace_back());
        } else {
            std::apply([&](auto&... field) { (take(field), ...); }, fields(value));
        }
    }

private:
    bool require(bool holds) {
        failed_ |= !holds;
        if (failed_) rest_ = {};
        return !failed_;
    }

    std::string_view rest_;
    bool failed_ = false;
};

template <class T>
std::string packed(const T& value) {
    Packer packer;
    packer.add(value);
    return std::move(packer.bytes);
}

// Nothing unless `bytes` are exactly one T.
template <class T>
std::optional<T> unpacked(std::string_view bytes) {
    Unpacker unpacker(bytes);
    T value{};
    unpacker.take(value);
    if (unpacker.failed() || !unpacker.rest().empty()) return std::nullopt;
    return std::optional<T>(std::in_place, std::move(value));
}

}  // namespace corsac
