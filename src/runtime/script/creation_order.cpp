#include "script/creation_order.hpp"

#include <lua.hpp>

#include <cstdint>

namespace corsac::script {

namespace {

using Number = std::uint64_t;

// LuaJIT's own allocator keeps to addresses that fit in its values, and is had only from a state that it has made.
struct Allocator {
    State lender = newState();
    lua_Alloc allocate = nullptr;
    void* context = nullptr;
    Number count = 0;
};

void* allocateNumbered(void* context, void* block, std::size_t oldSize, std::size_t newSize) {
    Allocator& allocator = *static_cast<Allocator*>(context);
    const auto withNumber = [](std::size_t size) { return size == 0 ? 0 : size + sizeof(Number); };
    Number* start = block ? static_cast<Number*>(block) - 1 : nullptr;
    start =
        static_cast<Number*>(allocator.allocate(allocator.context, start, withNumber(oldSize), withNumber(newSize)));
    if (!start) return nullptr;
    if (!block) *start = ++allocator.count;
    return start + 1;
}

// These three kinds of object start at the start of their block.
int creationOrder(lua_State* lua) {
    if (!lua_istable(lua, 1) && !lua_isfunction(lua, 1) && !lua_isthread(lua, 1)) return 0;
    lua_pushnumber(lua, static_cast<lua_Number>(static_cast<const Number*>(lua_topointer(lua, 1))[-1]));
    return 1;
}

void closeNumbered(lua_State* lua) {
    void* context = nullptr;
    lua_getallocf(lua, &context);
    const std::unique_ptr<Allocator> allocator(static_cast<Allocator*>(context));
    lua_close(lua);
}

}  // namespace

State newNumberedState() {
    auto allocator = std::make_unique<Allocator>();
    if (!allocator->lender) return {nullptr, closeNumbered};
    allocator->allocate = lua_getallocf(allocator->lender.get(), &allocator->context);
    State state(lua_newstate(allocateNumbered, allocator.get()), closeNumbered);
    if (!state) return state;
    lua_atpanic(state.get(), lua_atpanic(allocator.release()->lender.get(), nullptr));
    lua_pushcfunction(state.get(), creationOrder);
    lua_setfield(state.get(), LUA_REGISTRYINDEX, "corsac.creationOrder");
    return state;
}

}  // namespace corsac::script
