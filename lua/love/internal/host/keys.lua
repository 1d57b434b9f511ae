-- LÖVE's names for keys and their positions, and Corsac's.

local keys = {}

---@param list table<string, boolean>
---@param text string
local function add(list, text)
  for name in text:gmatch("%S+") do
    list[name] = false
  end
end

---Whether each key is down, by its symbol and by its position. A name that LÖVE lacks is not in these.
---@type table<string, boolean>, table<string, boolean>
keys.symbols, keys.positions = {}, { ["kp "] = false }

for _, list in ipairs({ keys.symbols, keys.positions }) do
  add(list, [[
    unknown a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 - = [ ] \ ; ' ` , . /
    return escape backspace tab space capslock printscreen scrolllock pause numlock application power
    insert delete home end pageup pagedown left right up down lctrl lshift lalt lgui rctrl rshift ralt rgui mode
    f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 f13 f14 f15 f16 f17 f18 f19 f20 f21 f22 f23 f24
    kp0 kp1 kp2 kp3 kp4 kp5 kp6 kp7 kp8 kp9 kp/ kp* kp- kp+ kp. kp, kp= kpenter
    execute help menu select stop again undo cut copy paste find mute volumeup volumedown alterase sysreq cancel clear
    prior return2 separator out oper clearagain thsousandsseparator decimalseparator currencyunit currencysubunit
    audionext audioprev audiostop audioplay audiomute mediaselect www mail calculator computer brightnessdown
    brightnessup displayswitch kbdillumtoggle kbdillumdown kbdillumup eject sleep
  ]])
end

---The symbol at each position of a US keyboard, where that is not its own name.
---@type table<string, string>
keys.usSymbols = { ["nonus#"] = "#" }
for name in ("search home back forward stop refresh bookmarks"):gmatch("%S+") do
  keys.usSymbols["ac" .. name], keys.positions["ac" .. name], keys.symbols["app" .. name] = "app" .. name, false, false
end
add(keys.symbols, [[! " # $ % & ( ) * + : < > ? @ ^ _]])
add(keys.positions, [[
  nonus# nonusbackslash crsel exsel app1 app2 kp=400 kp00 kp000 kp( kp) kp{ kp} kp% kp< kp> kp& kp&& kp| kp|| kp: kp#
  kp! kp+- kptab kpbackspace kpa kpb kpc kpd kpe kpf kpxor kpower kpmemstore kpmemrecall kpmemclear kpmem+ kpmem- kpmem*
  kpmem/ kp@ kpclear kpclearentry kpbinary kpoctal kpdecimal kphex
]])

---Where the two differ, by Corsac's.
---@type table<string, string>
local renamed = {
  ["page-up"] = "pageup",
  ["page-down"] = "pagedown",
  ["caps-lock"] = "capslock",
  ["num-lock"] = "numlock",
  ["scroll-lock"] = "scrolllock",
  ["print-screen"] = "printscreen",
  ["alt-gr"] = "mode",
  ["iso-backslash"] = "nonusbackslash",
  menu = "application",
  ro = "international1",
  yen = "international3",
}
for ours, theirs in pairs({ shift = "shift", ctrl = "ctrl", alt = "alt", super = "gui" }) do
  renamed["left-" .. ours], renamed["right-" .. ours] = "l" .. theirs, "r" .. theirs
end
for ours, theirs in ("divide/ multiply* minus- plus+ period. equals="):gmatch("(%a+)(%S)") do
  renamed["keypad-" .. ours] = "kp" .. theirs
end
renamed["keypad-enter"] = "kpenter"
for digit = 0, 9 do
  renamed["keypad-" .. digit] = "kp" .. digit
end
for digit = 1, 9 do
  keys.positions["international" .. digit], keys.positions["lang" .. digit] = false, false
end

---@param physical string? Corsac's name
---@return string
function keys.position(physical)
  local name = renamed[physical] or physical
  return keys.positions[name] ~= nil and name or "unknown"
end

---@param symbol string? Corsac's name
---@param position string LÖVE's
---@return string
function keys.symbol(symbol, position)
  local name = renamed[symbol] or symbol
  if keys.symbols[name] ~= nil then
    return name --[[@as string]]
  end
  -- A letter of another alphabet stands for the Latin one at its place, so that WASD works on a Russian keyboard.
  return position:find("^%l$") and position or "unknown"
end

return keys
