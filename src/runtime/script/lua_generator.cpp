#include "script/lua_generator.hpp"

#include "base/fail.hpp"
#include "script/host.hpp"
#include "script/lua_function.hpp"
#include "terrain/generators.hpp"
#include "terrain/pulse.hpp"

#include <lua.hpp>

#include <atomic>
#include <cmath>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

namespace corsac::script {

namespace {

// One more than a generator may give, to notice a third cave.
constexpr int resultCount = 7;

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

// Has one Lua state for each thread that calls at once, and interrupts a call that takes too long. Every later call
// then fails at once.
class LuaGenerator {
public:
    explicit LuaGenerator(std::string packed)
        : packed_(std::move(packed)), watchdog_([this](const std::stop_token& stop) { watch(stop); }) {
        giveBack(take());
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
    struct Runner {
        explicit Runner(State state) : state(std::move(state)) {}

        terrain::Pulse pulse;
        State state;
    };

    terrain::Sample sampleOnce(int x, int z) {
        const auto finish = [this](Runner* runner) { giveBack(*runner); };
        const std::unique_ptr<Runner, decltype(finish)> runner(&take(), finish);
        const terrain::Pulse::Call call(&runner->pulse, x, z);
        const int status = callAt(runner->state.get(), x, z);
        if (status != 0) requireNoStall(std::unique_lock(mutex_));
        return resultOf(runner->state.get(), status, x, z);
    }

    void requireNoStall(const std::unique_lock<std::mutex>& /*held*/) const {
        if (stalled_) throw stalled_->pulse.error();
    }

    Runner& take() {
        std::unique_lock lock(mutex_);
        requireNoStall(lock);
        if (!idle_.empty()) {
            Runner& runner = *idle_.back();
            idle_.pop_back();
            return runner;
        }
        lock.unlock();
        State state = openGenerator(packed_);
        lock.lock();
        idle_.reserve(runners_.size() + 1);
        return runners_.emplace_back(std::move(state));
    }

    void giveBack(Runner& runner) {
        const std::lock_guard lock(mutex_);
        idle_.push_back(&runner);
    }

    void watch(const std::stop_token& stop) {
        std::condition_variable_any sleep;
        std::unique_lock lock(mutex_);
        while (!sleep.wait_for(lock, stop, 10 * terrain::pollInterval, [&] { return stop.stop_requested(); }))
            for (Runner& runner : runners_)
                if (runner.pulse.look() >= terrain::patience) {
                    stalled_ = &runner;
                    interrupt(runner.state.get());
                }
    }

    const std::string packed_;
    std::mutex mutex_;
    std::list<Runner> runners_;
    std::vector<Runner*> idle_;
    const Runner* stalled_ = nullptr;
    std::atomic<int> repeated_ = 0;
    std::jthread watchdog_;
};

}  // namespace

terrain::Generator luaGenerator(const std::string& packed) {
    return terrain::IsolatedGenerator{
        [generator = std::make_shared<LuaGenerator>(packed)](int x, int z) { return generator->sample(x, z); }};
}

}  // namespace corsac::script
