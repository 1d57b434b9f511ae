-- The ways in which Windows asks a game to end. tests/app/command.test.lua has Linux's signals.

local command = require("tests.support.command")
local system = require("tests.support.system")
local test = require("corsac.test")

-- Runs `request` in the third frame of a game that never ends by itself, and `after` once its run has.
local function play(request, after)
  local source = system.sleepSource .. [[
    local corsac, ffi = require("corsac"), require("ffi")
    ffi.cdef([=[
      void* FindWindowExA(void* parent, void* after, const char* class, const char* title);
      unsigned GetWindowThreadProcessId(void* window, unsigned* process);
      unsigned GetCurrentProcessId(void);
      int SendNotifyMessageA(void* window, unsigned message, uintptr_t wParam, intptr_t lParam);
      void* GetModuleHandleA(const char* name);
      void* GetProcAddress(void* module, const char* name);
      void* CreateThread(void* security, size_t stack, void* start, uintptr_t argument, unsigned flags, unsigned* id);
    ]=])
    local C = ffi.C
    local function send(message, wParam)
      local window, process = nil, ffi.new("unsigned[1]")
      repeat
        window = C.FindWindowExA(nil, window, "CorsacSession", nil)
        assert(window ~= nil)
        C.GetWindowThreadProcessId(window, process)
      until process[0] == C.GetCurrentProcessId()
      C.SendNotifyMessageA(window, message, wParam, 0)
    end
    -- As a console does it.
    local function raise(event)
      C.CreateThread(nil, 0, C.GetProcAddress(C.GetModuleHandleA("kernelbase"), "CtrlRoutine"), event, 0, nil)
    end
    local frames = 0
    corsac.run({ update = function()
      frames = frames + 1
      if frames == 3 then REQUEST end
      sleep(0.002)
    end }, { width = 4, height = 4, frames = 10000 })
    AFTER
    print(frames < 10000 and "saved")
  ]]
  local folder = command.folder({ ["main.lua"] = source:gsub("REQUEST", request):gsub("AFTER", after or "") })
  return command.run({ folder, "--headless" })
end

for name, request in pairs({
  ["Ctrl+C"] = "raise(0)",
  ["Ctrl+Break"] = "raise(1)",
  ["closing the console"] = "raise(2)",
  taskkill = "send(0x10, 0)",
  ["signing out"] = "send(0x11, 0) send(0x16, 1)",
}) do
  system.onWindows(name .. " ends the run, and leaves the game time to save", function()
    test.match(play(request, "sleep(0.2)"), { status = 0, stdout = "saved\n" })
  end)
end

system.onWindows("signing out that is called off ends nothing", function()
  test.match(play("send(0x11, 0) send(0x16, 0) elseif frames == 100 then os.exit(5)"), { status = 5 })
end)

system.onWindows("a second Ctrl+C, or runs without end, kill a game that does not heed the first", function()
  local announce = "print('asked') io.stdout:flush() raise(0) "
  test.equal(play(announce .. "sleep(0.3) raise(0) sleep(5)").stdout, "asked\n")
  test.equal(play(announce, "while true do corsac.run({}) end").stdout, "asked\n")
end)
