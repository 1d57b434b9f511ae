#pragma once

// data::pack and data::unpack, for fields that are kept anywhere, such as on Lua's stack.

#include <cstdint>
#include <string>
#include <string_view>

namespace corsac::data {

// Each call gives the next field, or throws if that is missing or of another kind.
class FieldSource {
public:
    virtual ~FieldSource() = default;
    virtual std::int64_t integer() = 0;
    virtual double number() = 0;
    virtual std::string_view string() = 0;
};

class FieldSink {
public:
    virtual ~FieldSink() = default;
    virtual void integer(std::int64_t value, bool isSigned) = 0;
    virtual void number(double value) = 0;
    virtual void string(std::string_view value) = 0;
};

std::string packFields(std::string_view format, FieldSource& source);
// Gives the offset of the first byte that it did not read.
std::size_t unpackFields(std::string_view format, std::string_view bytes, std::size_t offset, FieldSink& sink);

// For a FieldSource. `position` counts from 1. Numbers from 2^63 wrap round, as an unsigned field's bits do.
std::int64_t integerField(double number, std::size_t position);
[[noreturn]] void refuseField(std::size_t position, std::string_view found, const char* wanted);

}  // namespace corsac::data
