-- The methods that the runtime calls on a behaviour. One that is misspelt would never be called.
local contact = require "tumble.ffi.contact"
local errors = require "tumble.ffi.errors"

local methodNames = {}

---@type table<string, boolean>
methodNames.ALL = {
  start = true,
  update = true,
  pausedUpdate = true,
  draw = true,
  onReload = true,
  onRestore = true,
  onDestroy = true,
  onClipEvent = true,
  onClipEnd = true,
}
for _, kind in pairs(contact.kinds) do
  methodNames.ALL[kind.method] = true
end

local SORTED = errors.namesIn(methodNames.ALL)

---A short name has innocent neighbours, such as `updateX`, so for those only the letter case counts.
---@param name string of a behaviour's function
---@return string? doubt
function methodNames.doubt(name)
  local meant = not methodNames.ALL[name] and errors.typoOf(name, SORTED)
  if not meant or not (meant:find("^on") or meant:lower() == name:lower()) then return nil end
  return ('nothing calls "%s" (did you mean "%s"?)'):format(name, meant)
end

return methodNames
