-- Handlers by event name. A handler may subscribe or unsubscribe while an event is being delivered.
local Roster = require "tumble.util.roster"

---@class tumble.Listeners
---@field byEvent table<string, tumble.Roster> of tumble.Handler
local Listeners = {}
Listeners.__index = Listeners

---@return tumble.Listeners
function Listeners.new() return setmetatable({ byEvent = {} }, Listeners) end

---@param handler tumble.Handler
function Listeners:add(handler)
  self.byEvent[handler.event] = self.byEvent[handler.event] or Roster.new()
  handler.entry = self.byEvent[handler.event]:add(handler)
end

---@param handler tumble.Handler one that it has
function Listeners:remove(handler)
  local handlers = self.byEvent[handler.event]
  handlers:remove(handler.entry)
  if handlers.size == 0 then self.byEvent[handler.event] = nil end
end

---@param event string
---@return boolean
function Listeners:has(event) return self.byEvent[event] ~= nil end

---Stops every handler, even in the middle of a delivery.
function Listeners:clear()
  for _, handlers in pairs(self.byEvent) do
    handlers:clear()
  end
  self.byEvent = {}
end

---@param guard tumble.Guard
---@param event string
---@param a any
---@param b? any
---@param c? any
function Listeners:call(guard, event, a, b, c)
  local entries = self.byEvent[event] and self.byEvent[event].entries
  for i = 1, entries and #entries or 0 do
    if entries[i].item then guard:call(entries[i].item.handler, a, b, c) end
  end
end

---@param handler function
---@param arguments { n: integer }
local function spread(handler, arguments) handler(unpack(arguments, 1, arguments.n)) end

---As `call`, for any number of arguments. A loop over `...` could not be compiled.
---@param guard tumble.Guard
---@param event string
---@param arguments { n: integer }
function Listeners:callWith(guard, event, arguments)
  local entries = self.byEvent[event] and self.byEvent[event].entries
  for i = 1, entries and #entries or 0 do
    if entries[i].item then guard:call(spread, entries[i].item.handler, arguments) end
  end
end

return Listeners
