#include "script/lua_generator.hpp"

#include "base/fail.hpp"
#include "script/host.hpp"
#include "terrain/generators.hpp"
#include "terrain/pulse.hpp"

#include <lua.hpp>

#include <atomic>
#include <cmath>
#include <future>
#include <mutex>
#include <thread>

namespace corsac::script {

namespace {

// One more than a generator may give, to notice a third cave.
constexpr int resultCount = 7;

// About a hundredth of a second of the interpreter's.
constexpr int instructionBudget = 2'000'000;

constexpr int cornersRepeated = 256;

// The function is at the bottom of the stack.
State openGenerator(const std::string& packed) {
    State state = callInNewState("corsac.terrain.generator", "unpack", packed);
    lua_replace(state.get(), 1);
    return state;
}

int callAt(lua_State* lua, int x, int z) {
    lua_settop(lua, 1);
    lua_pushvalue(lua, 1);
    lua_pushinteger(lua, x);
    lua_pushinteger(lua, z);
    return lua_pcall(lua, 2, resultCount, 0);
}

// `status` is what callAt gave.
terrain::Sample resultOf(lua_State* lua, int status, int x, int z) {
    if (status != 0)
        fail("the terrain's generator failed at {}, {}: {}; it runs on a worker, with a copy of the locals that it "
             "uses and none of the game's globals",
             x, z, lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "an error that is not a string");

    // False is as nil, so that `x > 0 and "rock"` works.
    const auto isGiven = [&](int position) { return lua_toboolean(lua, position + 1) != 0; };
    const auto result = [&](int position, int type, const char* name) {
        const int found = lua_type(lua, position + 1);
        if (found != type && (isGiven(position) || position == 1))
            fail("the terrain's generator gave {} as the {} at {}, {}; return a {}", lua_typename(lua, found), name, x,
                 z, lua_typename(lua, type));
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
    if (isGiven(resultCount)) fail("the terrain's generator gave a third cave at {}, {}; return at most two", x, z);
    return sample;
}

// By more than rounding, in which the interpreter and compiled code may differ.
bool differ(const terrain::Sample& a, const terrain::Sample& b) {
    const auto apart = [](double first, double second) { return std::abs(first - second) > 1e-6; };
    const auto cavesApart = [&](int i) {
        return apart(a.caves[i].floor, b.caves[i].floor) || apart(a.caves[i].ceiling, b.caves[i].ceiling);
    };
    return apart(a.height, b.height) || a.material != b.material || cavesApart(0) || cavesApart(1);
}

// States that run at full speed, one for each thread that calls at once.
class StatePool {
public:
    explicit StatePool(std::string packed) : packed_(std::move(packed)) {}

    terrain::Sample sample(int x, int z) {
        State state = take();
        terrain::Sample sample = resultOf(state.get(), callAt(state.get(), x, z), x, z);
        const std::lock_guard lock(mutex_);
        idle_.push_back(std::move(state));
        return sample;
    }

private:
    State take() {
        std::unique_lock lock(mutex_);
        if (idle_.empty()) return lock.unlock(), openGenerator(packed_);
        State state = std::move(idle_.back());
        idle_.pop_back();
        return state;
    }

    const std::string packed_;
    std::mutex mutex_;
    std::vector<State> idle_;
};

// From here on every instruction raises an error, so that no pcall of the generator's can go on.
void giveUp(lua_State* lua, lua_Debug* /*where*/) {
    lua_sethook(lua, giveUp, LUA_MASKCOUNT, 1);
    lua_pushliteral(lua, "it is over its budget");
    lua_error(lua);
}

// The game's thread must come back from every call, and compiled code cannot be interrupted. So that thread interprets
// the function, within a budget. A function that needs more is run at full speed on a thread that can be left behind.
class LuaGenerator {
public:
    explicit LuaGenerator(const std::string& packed)
        : pool_(std::make_shared<StatePool>(packed)), interpreted_(openGenerator(packed)) {
        luaJIT_setmode(interpreted_.get(), 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_FLUSH);
        luaJIT_setmode(interpreted_.get(), 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_OFF);
    }

    // The first corners are asked for twice. A function that rolls dice would tear the land between its blocks.
    terrain::Sample sample(int x, int z) {
        terrain::Sample sample = sampleOnce(x, z);
        if (repeated_ >= cornersRepeated) return sample;
        if (differ(sample, sampleOnce(x, z)))
            fail("the terrain's generator gave two different answers at {}, {}; work them out from x and z alone, with "
                 "a Noise rather than math.random",
                 x, z);
        ++repeated_;
        return sample;
    }

private:
    terrain::Sample sampleOnce(int x, int z) {
        if (std::this_thread::get_id() != gameThread_) return pool_->sample(x, z);
        if (lua_State* lua = interpreted_.get()) {
            lua_sethook(lua, giveUp, LUA_MASKCOUNT, instructionBudget);
            const int status = callAt(lua, x, z);
            const bool isInBudget = lua_gethookcount(lua) == instructionBudget;
            lua_sethook(lua, nullptr, 0, 0);
            if (isInBudget) return resultOf(lua, status, x, z);
            interpreted_.reset();
        }
        return sampleAside(x, z);
    }

    terrain::Sample sampleAside(int x, int z) {
        const auto isReady = [&](std::chrono::milliseconds wait) {
            return aside_.wait_for(wait) == std::future_status::ready;
        };
        if (aside_.valid() && !isReady({})) throw terrain::Stalled(asideAt_.first, asideAt_.second);
        std::packaged_task task([pool = pool_, x, z] { return pool->sample(x, z); });
        aside_ = task.get_future();
        asideAt_ = {x, z};
        std::thread thread(std::move(task));
        // In steps, so that a pause of the whole process counts as one.
        for (auto left = terrain::patience; !isReady(terrain::pollInterval); left -= terrain::pollInterval)
            if (left.count() <= 0) {
                thread.detach();
                throw terrain::Stalled(x, z);
            }
        thread.join();
        return aside_.get();
    }

    const std::thread::id gameThread_ = std::this_thread::get_id();
    const std::shared_ptr<StatePool> pool_;
    State interpreted_;  // null once the function has been over the budget
    std::future<terrain::Sample> aside_;
    std::pair<int, int> asideAt_;
    std::atomic<int> repeated_ = 0;
};

}  // namespace

terrain::Generator luaGenerator(const std::string& packed) {
    return terrain::IsolatedGenerator{
        [generator = std::make_shared<LuaGenerator>(packed)](int x, int z) { return generator->sample(x, z); }};
}

}  // namespace corsac::script
