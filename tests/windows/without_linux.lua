-- A busted helper for the specs on Windows. Whatever reaches for a tool or a library of Linux's is left pending.
local dir = require "pl.dir"
local ffi = require "ffi"
local lfs = require "lfs"
local system = require "tumble.ffi.system"

-- Only busted's core can stop a whole file or a setup as pending, and only an upvalue leads there.
local function findCore()
  local it = require("busted").it
  for i = 1, debug.getinfo(it, "u").nups do
    local name, core = debug.getupvalue(it, i)
    if name == "busted" then return core end
  end
end

local core = assert(findCore(), "this busted is laid out otherwise")
local wasSkipped = false
local function skip()
  wasSkipped = true
  core.pending("needs Linux's tools")
end
debug.getregistry()["tests.skip"] = skip

local function guard(owner, name, needsLinux)
  local original = owner[name]
  owner[name] = function(first, ...)
    if needsLinux(first) then skip() end
    return original(first, ...)
  end
end

local function always() return true end
-- scratch.tumble has a command for Windows.
guard(os, "execute", function(command) return not command:find('cd . & "', 1, true) end)
guard(io, "popen", always)
guard(lfs, "link", always)

-- A module may load a library that only some of its functions use.
local load = ffi.load
function ffi.load(name, ...) -- luacheck: ignore 122
  if name:find("^libSDL2") then return load("SDL2") end
  return name:find("%.so%f[%W]") and setmetatable({}, { __index = skip }) or load(name, ...)
end

ffi.cdef "int _putenv(const char *setting);"
local C = ffi.C
ffi.C = setmetatable({ -- luacheck: ignore 122
  setenv = function(name, value) C._putenv(name .. "=" .. value) end,
  unsetenv = function(name) C._putenv(name .. "=") end,
  usleep = function(microseconds) system.sleep(math.max(0.001, microseconds / 1e6)) end,
}, { __index = function(_, name) return C[name] end })

local getAllFiles = dir.getallfiles
function dir.getallfiles(...) return require("pl.List")(getAllFiles(...)):map(system.withSlashes) end

-- A test that expects an error would catch this one, and then fail.
local safe = core.safe
function core.safe(descriptor, run, element)
  if descriptor ~= "it" or run ~= element.run then return safe(descriptor, run, element) end
  return safe(descriptor, function()
    wasSkipped = false
    local isDone, fault = pcall(run)
    if wasSkipped then skip() end
    if not isDone then error(fault, 0) end
  end, element)
end

-- busted's reports would take a pending file or setup for a test.
core.subscribe({ "pending" }, function(element) return nil, element.descriptor == "it" end, { priority = 1 })
