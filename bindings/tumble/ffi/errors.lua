-- Raises errors at the designer's own line, however deep in the runtime they are found.
local ffi = require "ffi"
local library = require "tumble.ffi.library"
local C = library.C

local errors = {}

local RUNTIME = "@" .. library.folder .. "/tumble/"

---Whether a stack frame is the runtime's or a C function's, rather than the designer's.
---@param frame debuginfo
---@return boolean
function errors.isInternal(frame) return frame.what == "C" or frame.source:sub(1, #RUNTIME) == RUNTIME end

---@param format string
---@param ... any
function errors.fail(format, ...)
  local level, frame = 2, debug.getinfo(2, "S")
  while frame and errors.isInternal(frame) do
    level = level + 1
    frame = debug.getinfo(level, "S")
  end
  error(format:format(...), frame and level or 0)
end

---Raises the reason why a call to the core failed.
---@param core ffi.cdata* TbWorld *
function errors.failIn(core) errors.fail("%s", ffi.string(C.tb_world_error(core))) end

---@param value any
---@param kind type
---@param call string
---@param name string
function errors.expect(value, kind, call, name)
  if type(value) ~= kind then errors.fail("%s: %s must be a %s, not %s", call, name, kind, type(value)) end
end

---@param typed string
---@param name string
---@return integer slips between them, or -1 if they are far apart
function errors.distance(typed, name) return C.tb_spelling_distance(typed, name) end

---The name that `typed` was likely meant to be.
---@param typed any
---@param names string[]
---@return string?
function errors.nearest(typed, names)
  local best, bestDistance = nil, math.huge
  for _, name in ipairs(names) do
    local distance = C.tb_spelling_distance(tostring(typed), name)
    if distance >= 0 and distance < bestDistance then
      best, bestDistance = name, distance
    end
  end
  return best
end

---Stricter than `nearest`, for where any name is allowed: one slip, or two in a long name. Letter case is free.
---@param typed any
---@param names string[]
---@return string?
function errors.typoOf(typed, names)
  local best = errors.nearest(typed, names)
  local slips = best and C.tb_spelling_distance(tostring(typed), best)
  return best and slips <= (#best > 9 and 2 or #best > 3 and 1 or 0) and best or nil
end

---A suggestion from among `names`, or else all of them, to end a message with.
---@param typed any
---@param names string[]
---@return string
function errors.options(typed, names)
  local best = errors.nearest(typed, names)
  if best then return (' (did you mean "%s"?)'):format(best) end
  return #names > 0 and (" (use one of: %s)"):format(table.concat(names, ", ")) or ""
end

---The string keys of a table, sorted.
---@param set table
---@return string[]
function errors.namesIn(set)
  local names = {}
  for name in pairs(set) do
    if type(name) == "string" then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

---Refuses a table of options that has a key which `known` lacks.
---@param options any
---@param known table<string, any>
---@param call string
function errors.checkOptions(options, known, call)
  errors.expect(options, "table", call, "the options")
  local first
  for key in pairs(options) do
    if known[key] == nil then
      -- The same one in every run.
      local name = (type(key) == "table" or type(key) == "function") and "a " .. type(key) or tostring(key)
      if not first or name < first then first = name end
    end
  end
  if first then
    errors.fail('%s: no option "%s"%s', call, first, errors.options(first, errors.namesIn(known)))
  end
end

---A metatable for objects of `class` on which a script's own field would have no effect, and is an error. Private
---fields pass, and so do functions, with which a spec may stub a method.
---@param class table
---@param name string by which scripts know such an object
---@param advice string
---@return metatable
function errors.sealed(class, name, advice)
  return {
    __index = class,
    __newindex = function(object, key, value)
      local isStub = class[key] ~= nil and (type(value) == "function" or type(value) == "table")
      if not isStub and not tostring(key):find("^_") then
        errors.fail("%s: %s cannot be assigned; %s", name, tostring(key), advice)
      end
      rawset(object, key, value)
    end,
  }
end

return errors
