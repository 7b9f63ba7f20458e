-- The engine of a game that is packed for Linux: this one, and the libraries that it takes from the system.
local build = require "tumble.build"
local copyModules = require "tumble.cli.pack.modules"
local debian = require "tumble.cli.pack.debian"
local files = require "tumble.util.files"
local libraries = require "tumble.cli.pack.libraries"
local library = require "tumble.ffi.library"
local path = require "pl.path"
local system = require "tumble.ffi.system"
local tumble = require "tumble"
local writeLicences = require "tumble.cli.pack.licences"

local OWN_LIBRARIES = { "libtumble.so", "libtumble_heap.so", "libtumble_player.so" }

local LAUNCHER = [[
#!/bin/sh
# Starts the game. It takes the options of `tumble run`.
here=$(dirname "$(readlink -f "$0")")
# This machine's graphics and sound drivers need its own copies of the libraries that they share with the game,
# so the spare ones come last. The loader itself fills in $ORIGIN.
system=/usr/lib/$(uname -m)-linux-gnu:/usr/lib64:/usr/lib
export LD_LIBRARY_PATH="\$ORIGIN/lib:${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$system:\$ORIGIN/lib/spare"
export LUA_PATH= LUA_CPATH= TUMBLE_DEJAVU="$here/engine/fonts"
exec "$here/engine/tumble" run "$here/game" --shipped "$@"
]]

---@param into string
---@return string[] binaries where they came from
local function copyOwn(into)
  local binaries, copies = { tumble.program }, { into .. "/tumble" }
  for _, name in ipairs(OWN_LIBRARIES) do
    table.insert(binaries, library.folder .. "/" .. name)
    table.insert(copies, into .. "/runtime/" .. name)
  end
  for i, binary in ipairs(binaries) do
    files.copy(binary, copies[i])
  end
  -- A build folder's have debugging information. A machine without strip has an installed copy, which does not.
  system.run { "strip", "--strip-unneeded", unpack(copies) }
  copyModules(library.folder, into .. "/runtime")
  return binaries
end

---@param into string
---@param needed string[] libraries
---@return tumble.Borrowed[]
local function borrow(into, needed)
  local paths = { build.dejavu .. "/DejaVuSans.ttf", build.dejavu .. "/DejaVuSans-Bold.ttf", unpack(needed) }
  local packages = debian.packagesOf(paths)
  local borrowed = {
    {
      file = "tumble",
      licence = "MIT",
      name = "luajit",
      notices = library.folder .. "/luajit/LICENSE",
      source = "luajit2",
    },
    {
      file = "libtumble.so",
      licence = "MIT",
      name = "musl",
      notices = library.folder .. "/notices/musl",
      source = "musl",
    },
    {
      file = "libtumble.so",
      licence = "MIT",
      name = "stb",
      notices = library.folder .. "/notices/stb",
      source = "libstb",
    },
  }
  for _, file in ipairs(paths) do
    local name, licence, package = path.basename(file), libraries.licenceOf(file), packages[file] or {}
    if licence then
      local place = name:find("%.ttf$") and "fonts" or libraries.isSpare(file) and "lib/spare" or "lib"
      files.copy(file, ("%s/%s/%s"):format(into, place, name))
      table.insert(borrowed, {
        file = name,
        licence = licence,
        name = package.name or name,
        notices = package.notices,
        source = package.source,
      })
    else
      io.stderr:write(
        ("warning: %s is left out, as its licence may not suit a game; players must have it\n"):format(name)
      )
    end
  end
  return borrowed
end

---@type tumble.PackTarget
return {
  program = "play",
  prepare = function()
    if build.system ~= "linux" then
      error("only Tumble for Linux packs for Linux; run it there, or under WSL", 0)
    end
  end,
  faultsOf = function() return {} end,
  addEngine = function(into)
    local needed = libraries.neededBy(copyOwn(into .. "/engine"))
    local borrowed = borrow(into .. "/engine", needed)
    writeLicences(into .. "/licences", library.folder .. "/LICENSE", debian.COMMON_LICENCES, borrowed)
    files.write(into .. "/play", LAUNCHER)
    if system.run { "chmod", "+x", into .. "/play", into .. "/engine/tumble" } ~= 0 then
      error("the disk will not let a file be made executable", 0)
    end
  end,
}
