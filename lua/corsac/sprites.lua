-- Sprite sheets and their animations.

local check = require("corsac.internal.check")
local objects = require("corsac.internal.wire.objects")

---Frames with their durations, tags and slices. Frames count from 1, as in Aseprite.
---@class corsac.SpriteSheet
---@cpp class SpriteSheet <corsac/sprites.hpp>
---@cpp prefix sheet
---@cpp key _sheet
local SpriteSheet = { _kind = "sprite sheet" } -- luacheck: ignore 241
SpriteSheet.__index = SpriteSheet

---A place in one tag of a sheet. Each character has its own.
---@class corsac.SpriteAnimation
---@cpp class SpriteAnimation <corsac/sprites.hpp>
---@cpp prefix animation
---@cpp key _animation
local SpriteAnimation = { _kind = "sprite animation" } -- luacheck: ignore 241
SpriteAnimation.__index = SpriteAnimation

---Sprite sheets made of images. `assets:spriteSheet` loads those of Aseprite.
---@class corsac.sprites
local sprites = {}

---A named run of a sheet's frames.
---@class corsac.SpriteTag
---@field from? integer 1 by default
---@field to? integer `from` by default
---@field frames? integer[] any frames in any order, in place of `from` and `to`
---@field direction? "forward"|"reverse"|"pingpong"|"pingpong-reverse" "forward" by default
---@field repeats? integer passes before it stops, or by default 0 for no end. Each way of a ping-pong is one
---@field duration? number seconds for each frame, in place of the frames' own
---@field data? string Aseprite's user data

---A named rectangle of a frame. It is in pixels from the sheet's origin, and y runs down.
---@class corsac.SpriteSlice
---@field bounds corsac.Rect
---@field pivot? corsac.Vec2
---@field center? corsac.Rect the middle part of a nine-slice
---@field data string Aseprite's user data

---@class corsac.SpriteSheetOptions
---@field filter? "linear"|"nearest" "nearest" by default
---@field origin? corsac.Vec2Like in pixels from the top left of an untrimmed frame; its centre by default

---@class corsac.SpriteGridOptions
---@field duration? number seconds for each frame; 0.1 by default
---@field durations? number[] one for each frame, in place of `duration`
---@field origin? corsac.Vec2Like in pixels from a frame's top left; each image's own by default
---@field tags? table<string, corsac.SpriteTag> by name

---@class corsac.SpritePlayOptions
---@field restart? boolean starts again even if it is the current tag
---@field repeats? integer in place of the tag's

---@param assets corsac.Assets
---@param path string
---@param options? corsac.SpriteSheetOptions
---@return corsac.SpriteSheet
---@cpp calls SpriteSheet::SpriteSheet <corsac/sprites.hpp>
---@cpp name "assets:spriteSheet"
function sprites._load(assets, path, options) end

local checkSheetOptions = check.options({ "filter", "origin" })

---@param assets corsac.Assets
---@param path string
---@param options? corsac.SpriteSheetOptions
---@return corsac.SpriteSheet
function sprites._cached(assets, path, options)
  local call = "assets:spriteSheet"
  local given, x, y = checkSheetOptions(options, call), nil, nil
  if type(given.origin) ~= "nil" then
    x, y = check.vector(given.origin, call, "origin", 0, 0, 0)
  end
  local filter = type(given.filter) == "nil" and "nearest" or given.filter
  local key = ("%s %s %s %s"):format(filter, x, y, check.name(path, call, "path"))
  local sheets = objects.cache(assets, "_spriteSheets")
  sheets[key] = sheets[key] or sprites._load(assets, path, options)
  return sheets[key]
end

---Makes a sheet of any images, such as those of `image:grid`.
---@param frames corsac.Image[]
---@param options? corsac.SpriteGridOptions
---@return corsac.SpriteSheet
---@cpp calls SpriteSheet::SpriteSheet <corsac/sprites.hpp>
---@cpp name "sprites.sheet"
function sprites.sheet(frames, options) end

---How many frames it has.
---@return integer
function SpriteSheet:frameCount() end

---The size of a frame before it was trimmed.
---@param frame? integer 1 by default
---@return integer width, integer height
function SpriteSheet:size(frame) end

---The seconds for which a frame is shown.
---@param frame integer
---@return number
function SpriteSheet:duration(frame) end

---A frame as an image, whose origin makes up for any trimming. A frame with no pixels has none.
---@param frame integer
---@return corsac.Image?
function SpriteSheet:image(frame) end

---Draws one frame, as `draw:sprite` does.
---@param draw corsac.Draw
---@param frame integer
---@param x number
---@param y number
---@param angle? number 0 by default
---@param scaleX? number 1 by default
---@param scaleY? number `scaleX` by default
function SpriteSheet:draw(draw, frame, x, y, angle, scaleX, scaleY) end

---The names of its tags, sorted.
---@return string[]
function SpriteSheet:tags() end

---A copy of a tag, or nil if it has none of that name.
---@param name string
---@return corsac.SpriteTag?
function SpriteSheet:tag(name) end

---The names of its slices, sorted.
---@return string[]
function SpriteSheet:slices() end

---A slice, or nil if it is absent from that frame.
---@param name string
---@param frame? integer 1 by default
---@return corsac.SpriteSlice?
function SpriteSheet:slice(name, frame) end

---The pixels under a slice, with their origin at its pivot or else its centre.
---@param name string
---@param frame? integer 1 by default
---@return corsac.Image?
function SpriteSheet:sliceImage(name, frame) end

---Makes an animation that plays that tag, or with none all the frames.
---@param tag? string
---@return corsac.SpriteAnimation
function SpriteSheet:animation(tag) end

---Starts a tag, or with "" all the frames. If that is the current one it carries on, so call this in every frame.
---@param tag string
---@param options? corsac.SpritePlayOptions
function SpriteAnimation:play(tag, options) end

---Moves it on.
---@param dt number seconds
function SpriteAnimation:update(dt) end

---Multiplies `dt`. At 0 it is paused.
---@param speed number
function SpriteAnimation:setSpeed(speed) end

---What `setSpeed` set, which starts at 1.
---@return number
function SpriteAnimation:speed() end

---Goes to that many seconds from the tag's start.
---@param seconds number
function SpriteAnimation:seek(seconds) end

---The name of the current tag.
---@return string
function SpriteAnimation:tag() end

---The current frame of the sheet.
---@return integer
function SpriteAnimation:frame() end

---The current frame, counted from the tag's first.
---@return integer
function SpriteAnimation:tagFrame() end

---Whether the last update reached that frame of the tag, even if it went past it.
---@param tagFrame integer
---@return boolean
function SpriteAnimation:entered(tagFrame) end

---Whether the last frame of the last repeat has had its time. That frame stays.
---@return boolean
function SpriteAnimation:isFinished() end

---The bounds of a slice in the current frame, from the origin, or nil if it is absent from this frame.
---@param name string
---@return number? x, number? y, number? width, number? height
function SpriteAnimation:slice(name) end

---Draws the current frame, as `draw:sprite` does.
---@param draw corsac.Draw
---@param x number
---@param y number
---@param angle? number 0 by default
---@param scaleX? number 1 by default; -1 mirrors it
---@param scaleY? number `scaleX` by default
function SpriteAnimation:draw(draw, x, y, angle, scaleX, scaleY) end

return sprites
