-- Handlers by event name. A handler may subscribe or unsubscribe while an event is being delivered.

---@class tumble.Listeners
---@field private byEvent table<string, { handler: function, active: boolean }[]>
local Listeners = {}
Listeners.__index = Listeners

---@return tumble.Listeners
function Listeners.new() return setmetatable({ byEvent = {} }, Listeners) end

---@param event string
---@param handler function
---@return fun() unsubscribe
function Listeners:add(event, handler)
  local listener = { handler = handler, active = true }
  self.byEvent[event] = self.byEvent[event] or {}
  table.insert(self.byEvent[event], listener)
  return function()
    if not listener.active then return end
    listener.active = false
    -- A new list leaves the one that a delivery is reading as it was.
    local rest = {}
    for _, other in ipairs(self.byEvent[event]) do
      if other.active then rest[#rest + 1] = other end
    end
    self.byEvent[event] = rest[1] and rest
  end
end

---@param event string
---@return boolean
function Listeners:has(event) return self.byEvent[event] ~= nil end

---Stops every handler, even in the middle of a delivery.
function Listeners:clear()
  for _, listeners in pairs(self.byEvent) do
    for _, listener in ipairs(listeners) do
      listener.active = false
    end
  end
  self.byEvent = {}
end

---@param guard tumble.Guard
---@param event string
---@param a any
---@param b? any
---@param c? any
function Listeners:call(guard, event, a, b, c)
  local listeners = self.byEvent[event]
  for i = 1, listeners and #listeners or 0 do
    if listeners[i].active then guard:call(listeners[i].handler, a, b, c) end
  end
end

return Listeners
