-- A ready settings screen. See docs/menus.md.

local native = require("corsac.internal.native")

---A volume group or an action that the player can set.
---@class corsac.SettingsEntry
---@field name string
---@field label? string unless given, the name with a capital

---@class corsac.SettingsOptions
---@field name? string of its save; "settings-screen" unless given
---@field volumes? (string|corsac.SettingsEntry)[] sliders after the master volume's; "music" and "sound" unless given
---@field window? boolean false leaves out fullscreen, the window's size, the display and vertical sync
---@field actions? (string|corsac.SettingsEntry)[] those that can be rebound; all of the first player's unless given
---@field players? integer how many players have those actions; 1 unless given
---@field words? table<string, string> replaces the screen's English words, as in `{ Back = "Retour" }`

---A menu for volumes, the window and controls, which saves whatever the player changes.
---@class corsac.SettingsScreen
---@field _source corsac.Input
---@cpp class SettingsScreen <corsac/settings_screen.hpp>
---@cpp prefix settings
---@cpp key _settings
local Settings = { _kind = "settings screen" }
Settings.__index = Settings

---Takes the volumes, the window and the actions as they are now for the defaults, and then applies what was saved.
---@param input corsac.Input
---@param options? corsac.SettingsOptions
---@return corsac.SettingsScreen
---@cpp name "settings.new"
function Settings.new(input, options)
  local settings = native.forward(input, options)
  settings._source = input
  return settings
end

---Draws it as a modal menu.
---@param draw corsac.Draw
---@param ui corsac.Ui
---@return boolean left the player has left it
function Settings:draw(draw, ui) end

---Only its widgets, for a menu of the game's own.
---@param ui corsac.Ui
function Settings:widgets(ui) end

---Applies the player's controls and volumes again, as after the game has bound its actions anew.
function Settings:apply() end

---Returns to the defaults, and saves that.
function Settings:reset() end

return Settings
