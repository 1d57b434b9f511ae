local command = require("tests.support.command")
local picture = require("tests.support.picture")
local post = require("tests.support.post")
local test = require("corsac.test")

local it, render = test.it, post.render
local draw, assets = picture.newDraw(32)
local check = post.chart(draw, assets)

local function load(text, from)
  return (from or assets):shader(command.folder({ ["screen.glsl"] = text }) .. "/screen.glsl")
end

local tinted = load("uniform vec3 tint; void post(inout Post p) { p.color.rgb += tint; }")
local masked = load("uniform sampler2D mask; void post(inout Post p) { p.color *= texture(mask, p.uv); }")

it("changes nothing with an empty function, and gets the graded picture", function()
  local empty = load("void post(inout Post p) {}")
  check({ shader = empty }, function(r, g, b) return r, g, b end, 1e-9)
  check({ shader = empty, contrast = -1 }, function(r, g, b) return 1 - r, 1 - g, 1 - b end)
end)

it("runs for each pixel of the target, and knows where that is", function()
  local shader = load([[
    void post(inout Post p) {
      p.color.rgb = vec3(p.uv.x, floor(p.pixel.y) / 255.0, (p.size.x + float(textureSize(p.image, 0).y)) / 255.0);
    }]])
  render(draw, { shader = shader, scale = 0.25 }, function()
    draw:beginView({ viewport = { x = 8, y = 0, width = 20, height = 16 } })
  end):expectAll(function(x, y)
    return x >= 8 and x < 28 and y < 16 and { 255 * (x - 7.5) / 20, 15 - y, 24 } or nil
  end, 0.6)
end)

it("reads the picture anywhere, with its filter and its edges held", function()
  local shader = load("void post(inout Post p) { p.color = texture(p.image, vec2(1.5 - 2.0 * p.uv.x, p.uv.y)); }")
  local function corner() draw:rect(0, 0, 16, 8) end
  render(draw, { shader = shader, scale = 0.125, filter = "nearest" }, corner):expectAll(function(x, y)
    return { x >= 16 and y < 8 and 255 or 0 }
  end)
  render(draw, { shader = shader, scale = 0.125 }, corner):expect(16, 0, { 159 }, 2)
end)

it("takes the values that its uniforms have when the view ends, and leaves the overlay alone", function()
  local shot = render(draw, { shader = tinted }, function()
    for player = 1, 3 do
      draw:beginView({ viewport = draw:split(player, 3) })
      tinted:set("tint", 0.2 * player, 0, 0)
      draw:beginOverlay()
      draw:setColor(0, 1, 0)
      draw:rect(0, 0, 2, 2)
    end
    draw:endView()
    tinted:set("tint", 0, 0, 1)
  end)
  shot:expect(8, 24, { 51, 0, 0 })
  shot:expect(24, 24, { 102, 0, 0 })
  shot:expect(8, 8, { 153, 0, 0 })
  shot:expect(24, 8, { 0, 0, 255 })
  shot:expect(1, 1, { 0, 255, 0 })
end)

it("reads the game's textures and canvases", function()
  local function white() draw:setClearColor(1, 1, 1) end
  masked:set("mask", picture.texture(assets, 1, 2, function(_, y) return 255 * y, 0, 9 end, { filter = "nearest" }))
  render(draw, { shader = masked }, white):expectAll(function(_, y) return { y < 16 and 255 or 0, 0, 9 } end)
  local canvas = assets:canvas(4, 4)
  masked:set("mask", canvas)
  render(draw, { shader = masked }, function()
    white()
    draw:beginView({ canvas = canvas, clear = { 0, 1, 0 } })
  end):expectAll({ 0, 255, 0 })
end)

it("writes alpha to a canvas, and works with MSAA", function()
  local canvas = assets:canvas(4, 4, { msaa = 4 })
  local faded = load("void post(inout Post p) { p.color *= 0.6; }")
  render(draw, nil, function()
    draw:beginView({ canvas = canvas, clear = { 1, 0, 0 } })
    draw:setPost({ shader = faded })
  end)
  picture.of(canvas:readPixels()):expectAll({ 255, 0, 0, 153 })
  render(draw, { shader = faded }, function() draw:setClearColor(1, 0, 0) end):expectAll({ 153, 0, 0, 255 })
end)

it("refuses a shader of the wrong kind, of another Draw, or that was released", function()
  local function refuses(text, body) test.includes(test.errors(body), text) end
  local surface = load("void surface(inout Surface s) {}")
  refuses("has no post function", function() draw:setPost({ shader = surface }) end)
  refuses("has only a post function", function() draw:setShader(tinted) end)
  refuses("screen.glsl:2: post has other parameters", function() load("\nvec4 post(vec2 uv) { return vec4(1.0); }") end)
  refuses("screen.glsl:2:", function() load("void post(inout Post p) {\n p.colour.r = 1.0; }") end)
  refuses("pass a shader", function() draw:setPost({ shader = "crt.glsl" }) end)
  local other = picture.newDraw(4)
  refuses("belongs to another Draw", function() other:setPost({ shader = tinted }) end)

  local brief = load("void post(inout Post p) {}")
  draw:setPost({ shader = brief })
  brief:release()
  refuses("was released", function() draw:setPost({ shader = brief }) end)
  refuses("was released", function() picture.render(draw, function() end) end)
  render(draw, nil, function() draw:setClearColor(0, 0, 1) end):expectAll({ 0, 0, 255 })
end)

it("refuses to read the canvas that it draws into", function()
  local canvas = assets:canvas(4, 4)
  masked:set("mask", canvas)
  render(draw, nil, function()
    draw:beginView({ canvas = canvas })
    draw:setPost({ shader = masked })
    test.includes(test.errors(function() draw:endView() end), "which this view draws into")
    draw:clearPost()
  end)
end)
