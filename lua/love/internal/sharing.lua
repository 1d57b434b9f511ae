-- Which of LÖVE's objects may pass between threads, and how.

local sharing = {}

---What a message names by ids, and must keep alive.
---@class love.internal.Kept
---@field channels integer[]
---@field blocks integer[]

---@class love.internal.Sharer
---@field module string
---@field pack fun(state: any, kept: love.internal.Kept, object: any): any
---@field unpack fun(packed: any): any

---@type table<string, love.internal.Sharer> by the name of the class
sharing.sharers = {}

---@param name string of the class
---@param module string which the receiver requires, and which calls this
---@param pack fun(state: any, kept: love.internal.Kept, object: any): any gives plain data, and other such objects
---@param unpack fun(packed: any): any gives the object
function sharing.register(name, module, pack, unpack)
  sharing.sharers[name] = { module = module, pack = pack, unpack = unpack }
end

return sharing
