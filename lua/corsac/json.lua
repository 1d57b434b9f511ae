-- JSON text to and from tables.

local check = require("corsac.internal.check")
local codecs = require("corsac.internal.codecs")

---@class corsac.JsonDecodeOptions
---@field name? string what errors call the text, such as its file
---@field lenient? boolean allows comments, and a comma before a closing bracket
---@field null? any what null becomes; nil by default, which leaves a gap in an array

---@class corsac.JsonEncodeOptions
---@field indent? integer spaces for each level, up to 16. With none, it is all one line

---JSON text to and from tables, strings, numbers and booleans.
---@class corsac.json
---@field null userdata is encoded as null, and can be kept in a table, as nil cannot
local json = {}

json.null = newproxy(true)
getmetatable(json.null).__tostring = function()
  return "null"
end

-- The tables that are "{}" while they are empty. A metatable would follow them into saves.
local objects = setmetatable({}, { __mode = "k" })

local decodeOptions, encodeOptions = check.options({ "name", "lenient", "null" }), check.options({ "indent" })

---@param call string
---@param path string
---@return string
---@cpp calls content::readRequired <content/game_files.hpp>
---@cpp name call
local function read(call, path) end

---@param text string
---@param options any
---@param call string
---@param name string
---@return any
local function decode(text, options, call, name)
  options = decodeOptions(options, call)
  name = check.string(options.name, call, "name", name)
  return codecs.decodeJson(text, options.null, objects, name, check.boolean(options.lenient, call, "lenient", false))
end

---An array becomes a list, and an object a table with strings for keys. An error gives the line and the column.
---@param text string
---@param options? corsac.JsonDecodeOptions
---@return any
function json.decode(text, options)
  return decode(check.string(text, "json.decode", "text"), options, "json.decode", "json.decode")
end

---Decodes one of the game's files, as `files.read` finds it.
---@param path string
---@param options? corsac.JsonDecodeOptions
---@return any
function json.load(path, options)
  options = decodeOptions(options, "json.load")
  return decode(read("json.load", path), options, "json.load", path)
end

---A list becomes an array, and a table whose keys are strings an object, with its keys sorted. Metatables are ignored.
---@param value any
---@param options? corsac.JsonEncodeOptions
---@return string
function json.encode(value, options)
  local indent = check.integer(encodeOptions(options, "json.encode").indent, "json.encode", "indent", 0)
  return codecs.encodeJson(value, json.null, objects, indent)
end

---Marks a table to be encoded as "{}" while it is empty, as one that was decoded from that is. Any other is "[]".
---@param fields? table a new one by default
---@return table fields
function json.object(fields)
  fields = check.table(fields, "json.object", "fields", {})
  objects[fields] = true
  return fields
end

return json
