-- Writes the art, levels and sounds of examples/platformer. Run it with `build/corsac run tools/platformer`.

local function write(name, bytes)
  local file = assert(io.open("../../examples/platformer/" .. name, "wb"))
  file:write(bytes)
  file:close()
end

for _, module in ipairs({ "tiles", "backdrops", "hero", "levels", "sounds" }) do
  require(module).write(write)
end
