-- The licences of what a packed game takes from the system, as Debian's packages give them.
local files = require "tumble.util.files"
local library = require "tumble.ffi.library"
local path = require "pl.path"
local tumble = require "tumble"
local utils = require "pl.utils"

local licences = {}

local COMMON = "/usr/share/common-licenses/"

local INDEX = [[
The folder engine/ holds Tumble %s, whose licence is tumble.txt, LuaJIT, whose licence is luajit.txt, and the
files below. Each is an unchanged copy from the package that is named beside it. Its licence is the file of that
package's name, and the texts which that refers to are in common/. The source code is in the source package that
ends the line.

%s
]]

---@param ... string
---@return string output which is empty if there is no dpkg
local function askDpkg(...) return (select(3, utils.executeex(utils.quote_arg { "dpkg-query", ... }))) end

---@param borrowed string[]
---@return table<string, string> packages by file, with their architectures
local function ownersOf(borrowed)
  -- /lib is a link to /usr/lib, and a package may list its files under either.
  local spellings, owners = {}, {}
  for _, file in ipairs(borrowed) do
    local short = file:gsub("^/usr", "")
    table.insert(spellings, short)
    table.insert(spellings, "/usr" .. short)
  end
  for owner, file in askDpkg("--search", unpack(spellings)):gmatch("([^%s,]+)[^\n]-: (/[^\n]*)") do
    local short = file:gsub("^/usr", "")
    owners[short], owners["/usr" .. short] = owner, owner
  end
  return owners
end

---@return table<string, string> sources "NAME VERSION", by package
local function sourcesOfPackages()
  local sources = {}
  local format = "--showformat=${binary:Package} ${source:Package} ${source:Version}\n"
  for owner, source in askDpkg("--show", format):gmatch("(%S+) ([^\n]*)") do
    sources[owner] = source
  end
  return sources
end

---Warns of any file whose licence cannot be found.
---@param folder string
---@param borrowed string[] files
function licences.write(folder, borrowed)
  local owners, sources, rows, unknown = ownersOf(borrowed), sourcesOfPackages(), {}, {}
  files.copy(library.folder .. "/LICENSE", folder .. "/tumble.txt")
  if path.isfile(library.folder .. "/luajit/LICENSE") then
    files.copy(library.folder .. "/luajit/LICENSE", folder .. "/luajit.txt")
  else
    table.insert(unknown, "LuaJIT")
  end
  for _, file in ipairs(borrowed) do
    local name, owner = path.basename(file), (owners[file] or "?"):gsub(":.*", "")
    local copyright = ("/usr/share/doc/%s/copyright"):format(owner)
    if path.isfile(copyright) then
      files.copy(copyright, ("%s/%s.txt"):format(folder, owner))
    else
      table.insert(unknown, name)
    end
    table.insert(rows, ("%-28s %-24s %s"):format(name, owner, sources[owners[file]] or "?"))
  end
  for _, name in ipairs(path.isdir(COMMON) and files.namesIn(COMMON) or {}) do
    files.copy(COMMON .. name, folder .. "/common/" .. name)
  end
  table.sort(rows)
  files.write(folder .. "/README.txt", INDEX:format(tumble.version, table.concat(rows, "\n")))
  if unknown[1] then
    io.stderr:write(
      "warning: no Debian package gives a licence for these files, so add theirs to licences/ before you ship: ",
      table.concat(unknown, ", "),
      "\n"
    )
  end
end

return licences
