-- The one way that the editor writes in the game's folder, and the copies that it keeps of what it replaces.
local authoring = require "tumble.ffi.authoring"
local textFile = require "tumble.ffi.text_file"

local disk = {}

---Raises an error for a file that is there but cannot be read, so that it is never taken for a missing one.
---@param file string
---@return string? bytes
function disk.read(file)
  local bytes, fault = textFile.readBytes(file)
  if not bytes and authoring.stamp(file) ~= 0 then error(fault, 0) end
  return bytes
end

---Its mark and its line ends stay as they are, but UTF-16 becomes UTF-8.
---@param bytes? string
---@return string? text
function disk.decode(bytes) return bytes and textFile.transcode(bytes) end

---Raises an error if the file holds anything but `seen`.
---@param editor editor.Editor
---@param path string from the game's folder
---@param text string
---@param seen? string the bytes that may go
function disk.write(editor, path, text, seen)
  local file = editor.root .. "/" .. path
  local bytes = disk.read(file)
  if bytes == text then return end
  if bytes and bytes ~= seen then error(path .. " has just changed on the disk, so it stays as it is.", 0) end
  authoring.write(file, text)
end

---Raises an error if it cannot, which must stop whatever would lose the bytes.
---@param editor editor.Editor
---@param path string of the file that they belong to
---@param bytes string
---@param what string such as "the disk's"
function disk.keepCopy(editor, path, bytes, what)
  local stem = ("%s/copies/%s"):format(editor.recoveryFolder, os.date("%Y-%m-%d_%H-%M-%S"))
  local name, number = path:match("[^/]*$"):sub(-200), 1
  local copy = ("%s_%s"):format(stem, name)
  while authoring.stamp(copy) ~= 0 do
    number = number + 1
    copy = ("%s_%d_%s"):format(stem, number, name)
  end
  local ok, fault = pcall(authoring.write, copy, bytes)
  if not ok then error(("%s stays as it is, since no copy can be kept: %s"):format(path, fault), 0) end
  editor:say(("A copy of %s %s is in %s"):format(what, path, copy))
end

return disk
