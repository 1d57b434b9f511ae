-- The generator of bindings, on a small header and declarations that match it or do not.

package.path = "../../src/runtime/script/generator/?.lua;" .. package.path

local command = require("tests.support.command")
local generate = require("generate")
local headers = require("headers")
local test = require("corsac.test")

local header = [[
#pragma once
#include <corsac/math.hpp>
#include <map>
#include <optional>
#include <string>
#include <vector>
namespace corsac::depot {
enum class Kind { Static, HeavyDuty };
struct Lid { double angle = 1; };
struct Options {
    Kind kind = Kind::Static;
    Vec3 position;
    std::optional<Lid> lid;
    std::vector<Lid> spares;
    std::map<std::string, int> counts;
};
class Crate {
public:
    explicit Crate(const Options& options = {}) : options_(options) {}
    ~Crate();
    // void hidden(int a);
    void push(double x, double y = 1 << 2, const std::string& why = "a, (b)");
    void turn(double angle);
    void stack(int count);
    void stack(double height);
    const Options& options() const { return same(options_); }
    std::optional<Vec2> rest() const;
private:
    static const Options& same(const Options& options);
    Options options_;
};
std::vector<Crate> all(std::map<int, int> order = {{1, 2}});
}
]]

local declarations = [[
---@class corsac.Options
---@field kind? "heavy-duty"|"static"
---@field position? corsac.Vec
---@field lid? boolean|number|{ angle: number }
---@field spares? { angle?: number }[]
---@field counts? table<string, integer>

---@class corsac.Crate
---@cpp class depot::Crate <depot.hpp>
local Crate = {}

---@param options? corsac.Options
---@return corsac.Crate
function Crate.new(options) end

---@param x number
---@param y? number
---@param why? string
function Crate:push(x, y, why) end

---@return corsac.Options
function Crate:options() end

---@return number? x, number? y
function Crate:rest() end

---@return corsac.Crate[]
---@cpp calls depot::all
function Crate.all() end
]]

local function generated(source, texts)
  local lua, cpp = generate({ { file = "corsac/crate.lua", source = source } }, function(name)
    return texts and texts[name] or header
  end)
  return lua["corsac/crate.lua"], cpp.crate
end

local function changed(from, to)
  local first, last = declarations:find(from, 1, true)
  return declarations:sub(1, first - 1) .. to .. declarations:sub(last + 1)
end

local function compile(source)
  local folder = command.folder({ ["depot.hpp"] = header, ["crate.cpp"] = select(2, generated(source)) })
  local flags = "-std=c++20 -fsyntax-only -Wall -Wextra -Wno-missing-field-initializers -Werror"
  local arguments = { "-I../../src/runtime", "-I../../src/core", "-I../../include", "-I" .. folder,
    folder .. "/crate.cpp" }
  for flag in flags:gmatch("%S+") do
    table.insert(arguments, flag)
  end
  return command.run(arguments, { program = "c++" })
end

test.it("reads types and defaults, whatever brackets and commas they hold", function()
  local found = headers.signatures(header)
  test.deepEqual(found["corsac::depot::Crate::push"][1].parameters, {
    { type = "double", name = "x" },
    { type = "double", name = "y", default = "1 << 2" },
    { type = "const std::string&", name = "why", default = '"a, (b)"' },
  })
  test.deepEqual(found["corsac::depot::all"][1].parameters, {
    { type = "std::map<int, int>", name = "order", default = "{{1, 2}}" },
  })
  test.equal(#found["corsac::depot::Crate::Crate"], 1, "neither the destructor nor an initialiser")
  test.equal(#found["corsac::depot::Crate::same"], 1, "not its call in a body")
  test.equal(found["corsac::depot::Crate::hidden"], nil)
end)

test.it("writes C++ that compiles, and Lua that keeps its line numbers", function()
  test.match(compile(declarations), { status = 0, stderr = "" })
  local lua = generated(declarations .. 'error("here")\n')
  assert(loadstring(lua))
  test.equal(select(2, lua:match('^(.-)error%("here"%)'):gsub("\n", "")), select(2, declarations:gsub("\n", "")))
end)

test.it("leaves a module with no bindings as it is", function()
  local source = "local function nothing() end\nreturn nothing"
  test.equal(generated(source .. "\n"), source)
end)

test.it("the compiler names the line of each declaration with a wrong type, field or word", function()
  local source = declarations
  for from, to in pairs({ ["heavy%-duty"] = "light", ["position%?"] = "place?", ["x number"] = "x boolean" }) do
    source = source:gsub(from, to)
  end
  local result = compile((source:gsub("number%? y", "number? z")))
  test.notEqual(result.status, 0)
  for line, word in pairs({ [2] = "Light", [3] = "place", [19] = "Boolean", [25] = "z" }) do
    test.includes(result.stderr, ("lua/corsac/crate.lua:%d:"):format(line))
    test.includes(result.stderr, word)
  end
end)

test.it("the generator names a declaration that it cannot bind, and why", function()
  local function added(text)
    return declarations .. text .. "\n"
  end
  for expected, source in pairs({
    [":30: hidden: corsac::depot::Crate::hidden is not declared in <depot.hpp>"] = added("function Crate:hidden() end"),
    [":30: turn: corsac::depot::Crate::turn does not take 0 parameters"] = added("function Crate:turn() end"),
    [":31: turn: angle is optional, but has no default"] =
      added("---@param angle? number\nfunction Crate:turn(angle) end"),
    [":31: stack: corsac::depot::Crate::stack has several overloads"] =
      added("---@param n number\nfunction Crate:stack(n) end"),
    [":30: turn: it would not reach C++"] = added("function Crate:turn()\nend"),
    [":19: push: it needs a @param for each parameter, in order"] = changed("push(x, y, why)", "push(y, x, why)"),
    [":19: push: a value of the type any cannot cross"] = changed("x number", "x any"),
    [":19: push: why needs `@cpp size`"] = changed("why? string", "why? string|ffi.cdata*"),
    [":29: all: there is no tag `@cpp call` here"] = changed("@cpp calls", "@cpp call"),
    [":11: corsac.Crate: `@cpp fields` names mass"] = changed("local Crate", "---@cpp fields mass\nlocal Crate"),
  }) do
    test.includes(select(2, pcall(generated, source)), "lua/corsac/crate.lua" .. expected)
  end
end)
