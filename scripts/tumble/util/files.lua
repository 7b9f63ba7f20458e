-- Folders on the disk, for the commands that make, check and pack a game. A failure is raised, with the path.
local dir = require "pl.dir"
local lfs = require "lfs"
local path = require "pl.path"
local system = require "tumble.ffi.system"

local files = {}

---@param given string
---@return string absolute with "/" between its names
function files.absolute(given) return system.withSlashes(path.abspath(given)) end

---The nearest game's folder at or above an absolute path.
---@param target string
---@return string?
function files.gameOf(target)
  while not path.isfile(target .. "/game.json") do
    if target == path.dirname(target) or target == "" then return nil end
    target = path.dirname(target)
  end
  return target
end

---@param folder string
---@return boolean isPacked whether `tumble pack` made it
function files.isPacked(folder) return path.isfile(folder .. "/engine/runtime/tumble/build.lua") end

---@param folder string
---@return string[] names sorted
function files.namesIn(folder)
  local names = {}
  for name in lfs.dir(folder) do
    if name ~= "." and name ~= ".." then table.insert(names, name) end
  end
  table.sort(names)
  return names
end

---Every file below a folder, without dot files and packed games. Links are followed, but not in a circle.
---@param root string
---@return string[] paths from the root
function files.list(root)
  local found, isOpen = {}, {}
  local function visit(relative)
    local place = relative == "" and root .. "/." or root .. "/" .. relative
    local mode = lfs.attributes(place, "mode")
    if mode == "file" then table.insert(found, relative) end
    local identity = mode == "directory" and system.realPath(place)
    if not identity or isOpen[identity] or files.isPacked(place) then return end
    isOpen[identity] = true
    for _, name in ipairs(files.namesIn(place)) do
      if not name:find("^%.") then visit(relative == "" and name or relative .. "/" .. name) end
    end
    isOpen[identity] = false
  end
  visit("")
  return found
end

---@param file string
---@return string
function files.read(file)
  local handle, fault = io.open(file, "rb")
  if not handle then error(fault, 0) end
  local contents, reason = handle:read("*a")
  handle:close()
  return contents or error(("%s: %s"):format(file, reason), 0)
end

---Makes the folders above it too.
---@param file string
---@param contents string
function files.write(file, contents)
  local isMade, fault = dir.makepath(path.dirname(file))
  if not isMade then error(("%s: %s"):format(path.dirname(file), fault), 0) end
  local handle, refusal = io.open(file, "wb")
  if not handle then error(refusal, 0) end
  local _, writeFault = handle:write(contents)
  local _, closeFault = handle:close()
  if writeFault or closeFault then error(("%s: %s"):format(file, writeFault or closeFault), 0) end
end

---@param from string
---@param to string
function files.copy(from, to) files.write(to, files.read(from)) end

---Removes a file or a whole folder, if it is there. Links are not followed.
---@param target string
function files.remove(target)
  local mode = lfs.symlinkattributes(target, "mode")
  for _, name in ipairs(mode == "directory" and files.namesIn(target) or {}) do
    files.remove(target .. "/" .. name)
  end
  local _, fault = os.remove(target)
  -- On Windows a folder, or a link to one, has a call of its own.
  if mode and fault and not lfs.rmdir(target) then error(fault, 0) end
end

return files
