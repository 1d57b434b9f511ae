#include "script/data_functions.hpp"

#include "base/fail.hpp"
#include "data/fields.hpp"
#include "data/json_writer.hpp"
#include "script/lua_function.hpp"

#include <corsac/error.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace corsac::script {

namespace {

// Nothing here runs a metamethod, so Lua raises no error while a C++ object lives.

std::string_view stringAt(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* start = lua_tolstring(lua, index, &size);
    return {start, size};
}

void needSlots(lua_State* lua, int slots, const char* call) {
    if (!lua_checkstack(lua, slots)) fail("{}: there are too many values for Lua's stack; handle fewer at once", call);
}

// The places on the stack that json.lua passes these in. `objects` has the empty tables that stand for "{}" as its
// keys.
constexpr int nullSlot = 2, objectsSlot = 3;

class TableBuilder {
public:
    explicit TableBuilder(lua_State* lua) : lua_(lua), firstSlot_(lua_gettop(lua) + 1) {
        lua_settop(lua, firstSlot_ + static_cast<int>(known_.size()));
    }

    // Pushes the node's value, and gives the node after it.
    const data::JsonNode* push(const data::JsonNode* node) {
        const int size = static_cast<int>(node->size());
        const data::JsonNode* at = node->first();
        switch (node->kind()) {
        case data::JsonKind::Null: lua_pushvalue(lua_, nullSlot); return at;
        case data::JsonKind::Boolean: lua_pushboolean(lua_, size); return at;
        case data::JsonKind::Number: lua_pushnumber(lua_, node->number()); return at;
        case data::JsonKind::String: pushString(node->string()); return at;
        case data::JsonKind::Array:
            lua_createtable(lua_, size, 0);
            for (int index = 1; index <= size; lua_rawseti(lua_, -2, index++)) at = push(at);
            return at;
        case data::JsonKind::Object: break;
        }
        lua_createtable(lua_, 0, size);
        for (int pair = 0; pair < size; ++pair, lua_rawset(lua_, -3)) {
            pushString(at->string());
            at = push(at + 1);
        }
        if (size > 0) return at;
        lua_pushvalue(lua_, -1);
        lua_pushboolean(lua_, 1);
        lua_rawset(lua_, objectsSlot);
        return at;
    }

private:
    // Keys and short words come again and again, and a copy from the stack is far quicker than interning one.
    void pushString(std::string_view text) {
        if (text.size() > 7) return lua_pushlstring(lua_, text.data(), text.size());
        std::uint64_t bits = 1;
        for (const char letter : text) bits = bits << 8 | static_cast<unsigned char>(letter);
        const int place = static_cast<int>(bits * 0x9e3779b97f4a7c15 >> (64 - placeBits));
        if (std::exchange(known_[place], bits) == bits) return lua_pushvalue(lua_, firstSlot_ + place);
        lua_pushlstring(lua_, text.data(), text.size());
        lua_copy(lua_, -1, firstSlot_ + place);
    }

    static constexpr int placeBits = 7;
    lua_State* lua_;
    int firstSlot_;
    std::array<std::uint64_t, 1 << placeBits> known_{};  // the strings in the slots from that one
};

// Takes the text, null, the objects, a name for errors, and whether to be lenient.
int decodeJson(lua_State* lua) {
    const data::JsonDocument document(stringAt(lua, 1), stringAt(lua, 4), lua_toboolean(lua, 5) != 0);
    TableBuilder(lua).push(&document.root());
    return 1;
}

class TableEncoder {
public:
    TableEncoder(lua_State* lua, int indent) : lua_(lua), writer_(indent) {}

    const std::string& text() const { return writer_.text(); }

    // Pops the value.
    void write() {
        const int type = lua_type(lua_, -1);
        if (type == LUA_TNIL || lua_rawequal(lua_, -1, nullSlot))
            writer_.null();
        else if (type == LUA_TNUMBER)
            writer_.number(lua_tonumber(lua_, -1));
        else if (type == LUA_TSTRING)
            writer_.string(stringAt(lua_, -1));
        else if (type == LUA_TBOOLEAN)
            writer_.boolean(lua_toboolean(lua_, -1) != 0);
        else if (type == LUA_TTABLE)
            writeTable();
        else
            writer_.refuse(fmt::format("is a {}", lua_typename(lua_, type)),
                           "pass only tables, strings, numbers and booleans");
        lua_pop(lua_, 1);
    }

private:
    void writeTable() {
        const std::size_t first = names_.size();
        data::JsonWriter::Keys keys;
        for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) {
            const int type = lua_type(lua_, -2);
            if (type == LUA_TSTRING)
                names_.push_back(stringAt(lua_, -2));
            else if (type == LUA_TNUMBER)
                keys.addNumber(lua_tonumber(lua_, -2));
            else
                keys.other = fmt::format("a {} for a key", lua_typename(lua_, type));
        }
        keys.strings = names_.size() - first;
        if (writer_.open(keys, keys.strings + keys.indices == 0 && isObject())) {
            std::sort(names_.begin() + static_cast<std::ptrdiff_t>(first), names_.end());
            for (std::size_t i = first; i < first + keys.strings; ++i) {
                writer_.key(names_[i]);
                lua_pushlstring(lua_, names_[i].data(), names_[i].size());
                lua_rawget(lua_, -2);
                write();
            }
            names_.resize(first);
        } else {
            for (int index = 1; index <= keys.highest; ++index) {
                writer_.item();
                lua_rawgeti(lua_, -1, index);
                write();
            }
        }
        writer_.close();
    }

    bool isObject() const {
        lua_pushvalue(lua_, -1);
        lua_rawget(lua_, objectsSlot);
        const bool isMarked = !lua_isnil(lua_, -1);
        lua_pop(lua_, 1);
        return isMarked;
    }

    lua_State* lua_;
    data::JsonWriter writer_;
    std::vector<std::string_view> names_;  // the keys of the objects that are open
};

// Takes the value, null, the objects and the indent.
int encodeJson(lua_State* lua) {
    TableEncoder encoder(lua, static_cast<int>(lua_tointeger(lua, 4)));
    lua_pushvalue(lua, 1);
    encoder.write();
    lua_pushlstring(lua, encoder.text().data(), encoder.text().size());
    return 1;
}

class ArgumentSource final : public data::FieldSource {
public:
    ArgumentSource(lua_State* lua, bool isLenient) : lua_(lua), isLenient_(isLenient) {}

    std::int64_t integer() override {
        const double value = number();
        return data::integerField(isLenient_ ? std::trunc(value) : value, index_ - 1);
    }
    double number() override { return lua_tonumber(lua_, take(LUA_TNUMBER, "a number")); }
    std::string_view string() override { return stringAt(lua_, take(LUA_TSTRING, "a string")); }

private:
    int take(int wanted, const char* description) {
        const int type = lua_type(lua_, ++index_);
        const bool converts = isLenient_ && (wanted == LUA_TNUMBER ? lua_isnumber : lua_isstring)(lua_, index_) != 0;
        if (type != wanted && !converts)
            data::refuseField(index_ - 1, type <= LUA_TNIL ? "missing" : fmt::format("a {}", lua_typename(lua_, type)),
                              description);
        return index_;
    }

    lua_State* lua_;
    bool isLenient_;
    int index_ = 1;
};

// Takes the format and the fields. Leniently, as for LÖVE, fractions are dropped, and strings and numbers convert.
template <bool IsLenient>
int packArguments(lua_State* lua) {
    ArgumentSource source(lua, IsLenient);
    const std::string bytes = data::packFields(stringAt(lua, 1), source);
    lua_pushlstring(lua, bytes.data(), bytes.size());
    return 1;
}

class StackSink final : public data::FieldSink {
public:
    explicit StackSink(lua_State* lua) : lua_(lua) {}

    void integer(std::int64_t value, bool isSigned) override {
        number(isSigned ? static_cast<double>(value) : static_cast<double>(static_cast<std::uint64_t>(value)));
    }
    void number(double value) override { lua_pushnumber(withRoom(), value); }
    void string(std::string_view value) override { lua_pushlstring(withRoom(), value.data(), value.size()); }

private:
    lua_State* withRoom() {
        if (++count_ % LUA_MINSTACK == 0) needSlots(lua_, LUA_MINSTACK, "data.unpack");
        return lua_;
    }

    lua_State* lua_;
    int count_ = 0;
};

// Takes the format, the bytes and a position from 1. The bytes may be an address, with their size after the position.
int unpackResults(lua_State* lua) {
    const int given = lua_gettop(lua);
    const std::string_view bytes =
        given == 3 ? stringAt(lua, 2)
                   : std::string_view(std::bit_cast<const char*>(static_cast<std::uintptr_t>(lua_tonumber(lua, 2))),
                                      static_cast<std::size_t>(lua_tonumber(lua, 4)));
    StackSink sink(lua);
    const auto offset = static_cast<std::size_t>(lua_tointeger(lua, 3) - 1);
    sink.number(static_cast<double>(data::unpackFields(stringAt(lua, 1), bytes, offset, sink) + 1));
    return lua_gettop(lua) - given;
}

// Gives an error the place of the game's innermost line.
template <lua_CFunction Body>
int atGameLine(lua_State* lua) {
    try {
        return Body(lua);
    } catch (const Error& error) {
        lua_settop(lua, 0);
        lua_pushlstring(lua, error.message().data(), error.message().size());
    }
    lua_getfield(lua, lua_upvalueindex(1), "raise");
    lua_insert(lua, 1);
    lua_call(lua, 1, 0);
    return 0;
}

}  // namespace

int openCodecs(lua_State* lua) {
    const luaL_Reg functions[] = {{"decodeJson", luaFunction<atGameLine<decodeJson>>},
                                  {"encodeJson", luaFunction<atGameLine<encodeJson>>},
                                  {"pack", luaFunction<atGameLine<packArguments<false>>>},
                                  {"packLeniently", luaFunction<atGameLine<packArguments<true>>>},
                                  {"unpack", luaFunction<atGameLine<unpackResults>>},
                                  {nullptr, nullptr}};
    lua_newtable(lua);
    lua_getglobal(lua, "require");
    lua_pushliteral(lua, "corsac.internal.errors");
    lua_call(lua, 1, 1);
    luaL_setfuncs(lua, functions, 1);
    return 1;
}

}  // namespace corsac::script
