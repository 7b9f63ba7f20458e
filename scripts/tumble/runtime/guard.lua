-- Calls a game's code. An error is held until the tick is over, so that it never leaves the world half stepped.
local errors = require "tumble.ffi.errors"
local heap = require "tumble.ffi.heap"

---@class tumble.Guard
---@field depth integer above 0 while a tick or a guarded call is running
---@field outermostCalls integer so far
---@field afterFailure? fun()
---@field private loops table<string, function> by method
---@field failed boolean
---@field fault any the first error
---@field traceback string? the game's part of the stack, at the last error that was raised
local Guard = {}
Guard.__index = heap.exemptKind(Guard)

---@return tumble.Guard
function Guard.new() return setmetatable({ depth = 0, outermostCalls = 0, failed = false, loops = {} }, Guard) end

local lastTraceback = ""

---The runtime's methods do not check `self`, so a dot in place of a colon fails somewhere inside them.
---@param level integer of a frame of the runtime's, from the caller
---@return string? name if it is a method that was called so
local function methodWithoutColon(level)
  local frame, parameter, self = debug.getinfo(level + 1, "n"), debug.getlocal(level + 1, 1)
  local isOwner = type(self) == "table" and getmetatable(self) ~= nil
  return frame.namewhat == "field" and parameter == "self" and not isOwner and frame.name or nil
end

---@param fault any
---@return any
local function noteStack(fault)
  local lines = {}
  for level = 2, 40 do
    local frame = debug.getinfo(level, "Sln")
    if not frame then break end
    if not errors.isInternal(frame) then
      local place = frame.short_src .. ":" .. frame.currentline
      local method = not lines[1] and level > 2 and methodWithoutColon(level - 1)
      if method then fault = ("%s: write :%s(...) with a colon, not a dot"):format(place, method) end
      lines[#lines + 1] = ("  at %s%s"):format(place, frame.name and " in " .. frame.name or "")
    end
  end
  lastTraceback = table.concat(lines, "\n")
  return fault
end

---@param fault any
function Guard:hold(fault)
  if not self.failed then
    self.failed, self.fault, self.traceback = true, fault, lastTraceback
  end
  if self.afterFailure then self.afterFailure() end
end

---@param instance table
---@param method string
---@param fault any
function Guard:holdFrom(instance, method, fault)
  if not tostring(fault):find("^attempt to call") then return self:hold(fault) end
  local message = "%s: self.%s must be a function, not a %s; give that variable another name"
  self:hold(message:format(tostring(instance.entity), method, type(instance[method])))
end

---@param fn function
---@param a? any
---@param b? any
---@param c? any
---@return boolean ok
function Guard:call(fn, a, b, c)
  if self.depth == 0 then self.outermostCalls = self.outermostCalls + 1 end
  self.depth = self.depth + 1
  local ok, fault = xpcall(fn, noteStack, a, b, c)
  self.depth = self.depth - 1
  if not ok then self:hold(fault) end
  return ok
end

---It has no upvalues, so that it can be copied.
---@param guard tumble.Guard
---@param onError function
---@param objects (table|false)[]
---@param first integer
---@param last integer
---@param method string
---@param argument any
---@param prepare? fun(argument: any, object: any): boolean?
local function loop(guard, onError, objects, first, last, method, argument, prepare)
  for i = first, last do
    local object = objects[i]
    local fn = object and object[method]
    if prepare and fn and prepare(argument, object) then fn = false end
    -- Compiled code tries each function in turn, and repeats all that follows the last comparison for each try.
    -- So the operands are read first, and the test of depth, which always passes, comes last.
    local protected, handler, given = xpcall, onError, argument
    if fn and guard.depth > 0 then
      local ok, fault = protected(fn, handler, object, given)
      if not ok then
        guard:holdFrom(object --[[@as table]], method, fault)
      end
    end
  end
end

local LOOP = string.dump(loop)

---Calls a method on each of the objects that has it.
---@param objects (table|false)[]
---@param first integer
---@param last integer
---@param method string
---@param argument any
---@param prepare? fun(argument: any, object: table): boolean? runs before each call, and skips it by returning true
function Guard:callEach(objects, first, last, method, argument, prepare)
  -- A compiled loop tries each function that it has ever met in turn. So each world has its own for each method.
  self.loops[method] = self.loops[method] or load(LOOP)
  if self.depth == 0 then self.outermostCalls = self.outermostCalls + 1 end
  self.depth = self.depth + 1
  self.loops[method](self, noteStack, objects, first, last, method, argument, prepare)
  self.depth = self.depth - 1
end

---Raises the held error, unless a tick or a guarded call is still running.
function Guard:settle()
  if not self.failed or self.depth > 0 then return end
  self.failed = false
  error(self.fault, 0)
end

return Guard
