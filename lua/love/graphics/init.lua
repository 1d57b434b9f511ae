-- love.graphics. Each file beside this one adds its functions to the table.

local core = require("love.graphics.core")

require("love").graphics = core.graphics

require("love.graphics.settings")
require("love.graphics.targets")
require("love.graphics.stack")
require("love.graphics.frames")
require("love.graphics.queries")
require("love.graphics.shapes")
require("love.graphics.drawing")
require("love.graphics.font")
require("love.graphics.text")
require("love.graphics.particles")
require("love.graphics.quad")
require("love.graphics.mesh")
require("love.graphics.sprite_batch")
require("love.graphics.image")
require("love.graphics.canvas")
require("love.graphics.shader")
require("love.graphics.video")
require("love.graphics.notices")

return core.graphics
