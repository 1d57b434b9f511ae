-- Tells a game for another version of LÖVE so: from its conf.lua, or else from the error that it runs into.

local versions = {}

---What the game has said in conf.lua, if that is not 11.
---@type string?
local declared

---@param version any
---@return string? warning
function versions.check(version)
  version = tostring(version)
  if not (version == "11" or version:find("^11%.")) then
    declared = version
    return ("this game is for LÖVE %s, and Corsac runs those for LÖVE 11; it may not work"):format(version)
  end
end

---The functions that only some other version has, and that games often call.
local foreign = {
  ["0.10 or earlier"] = [[
    newScreenshot setDefaultImageFilter setCaption getCaption drawq setColorMode setLine setPoint setPointStyle
    setInvertedStencil setStencil isSupported getImageData enumerate mkdir getMicroTime
    toggleFullscreen getFSAA setGrab addq
  ]],
  ["12"] = [[
    newTexture newTextBatch newBuffer newComputeShader readbackTexture readbackTextureAsync readbackBuffer
    setStencilMode setStencilState setBlendState setProjection resetProjection getTextureFormats drawFromShader
    dispatchThreadgroups openFile openNativeFile mountFullPath mountCommonPath getFullCommonPath perlinNoise
    simplexNoise getPreferredLocales isModifierActive newCircleBody newRectangleBody newPolygonBody
    setPlaybackDevice getPlaybackDevices isOccluded
  ]],
}

---@param message string an error's
---@return string? hint
function versions.hintFor(message)
  local version = declared
  local missing = message:match("attempt to call %a+ '([%w_]+)' %(a nil value%)")
  for name, functions in pairs(foreign) do
    version = version or missing and functions:find("%s" .. missing .. "%s") and name or nil
  end
  version = version or message:find("^conf%.lua:.*attempt to index field 'graphics'") and "12"
  version = version or message:find("^conf%.lua:.*attempt to index field 'screen'") and "0.8"
  version = version or message:find("#2 to 'newSource' %(string expected") and "0.10 or earlier"
  return version and ("the game seems to be for LÖVE %s, and Corsac runs those for LÖVE 11"):format(version) or nil
end

return versions
