-- The build's check of each layer's includes.

local command = require("tests.support.command")
local test = require("corsac.test")

local function check(layer, include)
  local folder = command.folder({ ["deep/a.hpp"] = "#include <vector>\n#include " .. include .. "\n" })
  return command.run({
    "-DLAYER=" .. layer, "-DFOLDER=" .. folder, "-DUSES=base,frame", "-DHEADERS=math,gfx/program",
    "-DSTAMP=" .. folder .. "/stamp", "-P", "cmake/CheckIncludes.cmake",
  }, { program = "cmake", folder = "../.." })
end

test.it("lets a layer include itself, the layers that it names, and earlier public headers", function()
  for _, include in ipairs({ '"scene/arena.hpp"', '"frame/view.hpp"', "<corsac/gfx/program.hpp>", "<fmt/core.h>" }) do
    test.equal(check("scene", include).status, 0, include)
  end
  test.equal(check("gpu", "<volk.h>").status, 0)
  test.equal(check("os", "<windows.h>").status, 0)
end)

test.it("lets only os test for the system", function()
  test.includes(check("scene", "<array>\n#ifdef _WIN32").stderr, "#ifdef _WIN32: only os may test for the system")
  test.equal(check("os", "<array>\n#ifdef _WIN32").status, 0)
end)

test.it("refuses any other include, and says why", function()
  for include, reason in pairs({
    ['"gfx/device.hpp"'] = "scene does not list gfx under USES",
    ["<corsac/terrain.hpp>"] = "neither scene nor an earlier layer lists terrain under HEADERS",
    ['"../render/renderer.hpp"'] = 'name the header as "layer/file.hpp"',
    ["<vulkan/vulkan.h>"] = "only gpu may use that library",
    ["<SDL.h>"] = "only desktop may use that library",
    ["<unistd.h>"] = "only os may use that library",
    ["<sys/stat.h>"] = "only os may use that library",
    ["<windows.h>"] = "only os may use that library",
  }) do
    local result = check("scene", include)
    test.equal(result.status, 1, include)
    test.includes(result.stderr, ("deep/a.hpp: #include %s: %s"):format(include, reason))
  end
end)
