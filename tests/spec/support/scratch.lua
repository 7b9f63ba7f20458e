-- Temporary folders of files, and a few checks that several specs make.
local dir, path, utils = require "pl.dir", require "pl.path", require "pl.utils"
local files = require "tumble.util.files"
local system = require "tumble.ffi.system"
local tumble = require "tumble"

local scratch = { isWindows = require("tumble.build").system == "windows" }

-- Skips the rest of a test on Windows, through tests/windows/without_linux.lua.
function scratch.needsLinux()
  if scratch.isWindows then debug.getregistry()["tests.skip"]() end
end

local made = {}

function scratch.write(folder, name, text)
  dir.makepath(path.dirname(folder .. "/" .. name))
  assert(utils.writefile(folder .. "/" .. name, text, true))
end

function scratch.read(file)
  if file:find("^/proc/") then scratch.needsLinux() end
  return assert(utils.readfile(file, true))
end

-- A new folder with these files, by name. `scratch.clean` removes it.
function scratch.folder(contents)
  local folder = path.tmpname()
  os.remove(folder)
  dir.makepath(folder)
  folder = system.realPath(folder)
  table.insert(made, folder)
  for name, text in pairs(contents or {}) do
    scratch.write(folder, name, text)
  end
  return folder
end

function scratch.clean()
  while made[1] do
    -- On Windows a file cannot go while a world that is yet to be collected has it open.
    pcall(files.remove, table.remove(made))
  end
end

-- Runs the program, and returns its exit status, its output and its messages.
function scratch.tumble(arguments, environment)
  local command = (environment or "") .. " " .. utils.quote_arg { tumble.program, unpack(arguments) }
  if scratch.isWindows then
    local settings = (environment or ""):gsub("([%u_]+=%S+) *", 'set "%1" & ')
    if (environment or ""):gsub("[%u_]+=%S+", ""):find("%S") then scratch.needsLinux() end
    command = ('%s cd . & "%s" %s'):format(settings, tumble.program, utils.quote_arg(arguments))
  end
  local _, status, output, messages = utils.executeex(command)
  return status > 255 and status / 256 or status, output, messages
end

-- Fails unless `fn` raises an error that contains each of the texts. Returns the message.
function scratch.fails(fn, ...)
  local ok, message = pcall(fn)
  if ok then error("expected an error that contains: " .. table.concat({ ... }, ", "), 2) end
  for _, text in ipairs { ... } do
    if not tostring(message):find(text, 1, true) then
      error(("%q lacks %q"):format(tostring(message), text), 2)
    end
  end
  return message
end

-- Keeps the warnings of the rest of a test off the terminal. They are still in the journal.
function scratch.quietly(finally)
  local stderr = io.stderr
  io.stderr = io.tmpfile() -- luacheck: ignore 122
  finally(function() io.stderr = stderr end) -- luacheck: ignore 122
end

-- The start of a command that runs another Lua on this build. A sanitised one needs the sanitiser loaded first.
function scratch.hostEnvironment()
  scratch.needsLinux()
  local sanitiser = scratch.read("/proc/self/maps"):match("%S+/libasan%S+")
  return sanitiser and "env ASAN_OPTIONS=detect_leaks=0 LD_PRELOAD=" .. sanitiser or "env"
end

function scratch.ids(entities)
  local ids = {}
  for i, entity in ipairs(entities) do
    ids[i] = entity.id
  end
  return ids
end

return scratch
