#include "script/lua_generator.hpp"

#include "base/fail.hpp"
#include "script/host.hpp"

#include <lua.hpp>

#include <mutex>

namespace corsac::script {

namespace {

constexpr int resultCount = 6;

// Each state has the function at the bottom of its stack.
class StatePool {
public:
    explicit StatePool(std::string packed) : packed_(std::move(packed)) { idle_.push_back(open()); }

    terrain::Sample sample(int x, int z) {
        State state = take();
        lua_State* lua = state.get();
        lua_settop(lua, 1);
        lua_pushvalue(lua, 1);
        lua_pushinteger(lua, x);
        lua_pushinteger(lua, z);
        if (lua_pcall(lua, 2, resultCount, 0) != 0)
            fail("the terrain's generator failed at {}, {}: {}; it runs on a worker, with a copy of the locals that it "
                 "uses and none of the game's globals",
                 x, z, lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "an error that is not a string");

        // False is as nil, so that `x > 0 and "rock"` works.
        const auto isGiven = [&](int position) { return lua_toboolean(lua, position + 1) != 0; };
        const auto result = [&](int position, int type, const char* name) {
            const int found = lua_type(lua, position + 1);
            if (found != type && (isGiven(position) || position == 1))
                fail("the terrain's generator gave {} as the {} at {}, {}; return a {}", lua_typename(lua, found), name,
                     x, z, lua_typename(lua, type));
            return position + 1;
        };
        const auto number = [&](int position, const char* name) {
            return lua_tonumber(lua, result(position, LUA_TNUMBER, name));
        };
        terrain::Sample sample{.height = number(1, "height")};
        if (const char* material = lua_tostring(lua, result(2, LUA_TSTRING, "material"))) sample.material = material;
        for (int i = 0; i < 2; ++i) {
            sample.caves[i] = {number(3 + 2 * i, "cave's floor"), number(4 + 2 * i, "cave's ceiling")};
            if (isGiven(3 + 2 * i) != isGiven(4 + 2 * i))
                fail("the terrain's generator gave half a cave at {}, {}; return its floor and its ceiling", x, z);
        }
        const std::lock_guard lock(mutex_);
        idle_.push_back(std::move(state));
        return sample;
    }

private:
    State open() const {
        State state = callInNewState("corsac.terrain.generator", "unpack", packed_);
        lua_replace(state.get(), 1);
        return state;
    }

    State take() {
        std::unique_lock lock(mutex_);
        if (idle_.empty()) return lock.unlock(), open();
        State state = std::move(idle_.back());
        idle_.pop_back();
        return state;
    }

    const std::string packed_;
    std::mutex mutex_;
    std::vector<State> idle_;
};

}  // namespace

terrain::Generator luaGenerator(std::string packed) {
    return [pool = std::make_shared<StatePool>(std::move(packed))](int x, int z) { return pool->sample(x, z); };
}

}  // namespace corsac::script
