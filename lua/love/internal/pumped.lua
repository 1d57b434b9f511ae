-- The functions that love.event.pump calls, each with a function that queues an event.

---@type fun(push: fun(name: string, ...: any))[]
return {}
