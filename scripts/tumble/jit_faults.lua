-- Keeps clear of two faults in the way that Debian 12's LuaJIT compiles `pairs`.
local ffi = require "ffi"
local util = require "jit.util"
local vmdef = require "jit.vmdef"

local faults = {}

local CALL, SWAP_EAX_EDX = "\xe8", 0x92
-- The results of a call may be stored on the stack before they are swapped.
local STORES =
  { "^\x48?\x89[\x04\x14]%\x24()", "^\x48?\x89[\x44\x54]%\x24.()", "^\x48?\x89[\x84\x94]%\x24....()" }

---@param code string
---@param at integer
---@return integer at of the first instruction that is no such store
local function skipStores(code, at)
  for _, store in ipairs(STORES) do
    local after = code:match(store, at)
    if after then return skipStores(code, after) end
  end
  return at
end

---Whether x86-64 code swaps eax and edx straight after it calls a function.
---@param code string
---@param address number of the code
---@param callee number
---@return boolean
function faults.swapsAfterCall(code, address, callee)
  local at = code:find(CALL, 1, true)
  while at and at + 4 < #code do
    local a, b, c, d = code:byte(at + 1, at + 4)
    local target = address + at + 4 + bit.tobit(a + 2 ^ 8 * b + 2 ^ 16 * c + 2 ^ 24 * d)
    if target == callee and code:byte(skipStores(code, at + 5)) == SWAP_EAX_EDX then return true end
    at = code:find(CALL, at + 1, true)
  end
  return false
end

---Now and then `next` is compiled with a 32-bit swap of a 64-bit pointer, and that code crashes (LuaJIT's
---5e3c45c4 mends it). Such a trace is thrown away before it can run, and its function is left to the interpreter.
local function discardCrashingTraces()
  local nextAddress, startedIn
  for index, name in ipairs(vmdef.ircall) do
    if name == "lj_vm_next" then nextAddress = util.ircalladdr(index) end
  end
  if not nextAddress or ffi.arch ~= "x64" then return end
  ---@diagnostic disable-next-line: undefined-field
  jit.attach(function(event, trace, fn)
    if event == "start" then startedIn = fn end
    if event ~= "stop" then return end
    local code, address = util.tracemc(trace)
    if not (code and address) or not faults.swapsAfterCall(code, address, nextAddress) then return end
    jit.flush()
    pcall(jit.off, startedIn)
  end, "trace")
end

---A loop over the built-in `next` has a bytecode of its own, and compiled code that enters it when the stack must grow
---skips the loop (LuaJIT's dad04f17 mends it). Behind a Lua function, `next` is an iterator like any other.
local function hideBuiltInNext()
  local builtInNext, builtInPairs = next, pairs
  local function plainNext(items, key) return builtInNext(items, key) end
  local function plainPairs(items)
    -- As a tail call, its error has the caller's line.
    if type(items) ~= "table" then return builtInPairs(items) end
    local step, state, first = builtInPairs(items)
    return step == builtInNext and plainNext or step, state, first
  end
  rawset(_G, "next", plainNext)
  rawset(_G, "pairs", plainPairs)
end

---Releases since 2023 are numbered by date, and have neither fault.
function faults.avoid()
  if not jit.version:find("beta", 1, true) then return end
  discardCrashingTraces()
  hideBuiltInNext()
end

return faults
