-- Versions of the game that is being played. A take is never changed, but for its `paths` and for files read since.
local copy = require "tumble.util.shallow_copy"

---Something that the editor did to the world between two ticks: it ran `code`, or it reloaded `texts`.
---@class editor.Deed
---@field code? string Lua, with `world` in scope
---@field about? string a later deed about the same thing, at the same tick, may take its place
---@field texts? table<string, string> by path
---@field outline? editor.Outline if the scene's file is among those

---@class editor.Take
---@field scene string its path
---@field outline editor.Outline at the start
---@field sources table<string, string> the text of the game's files at the start, where it may differ from the disk's
---@field deeds table<integer, editor.Deed[]> by the tick that they followed
---@field editTicks integer[] those of the deeds that have texts, in order
---@field paths table<editor.Key, editor.Path>

local takes = {}

---@param take editor.Take
---@param tick integer the first at which the new one may differ
---@return editor.Take
local function branch(take, tick)
  local new = copy(take)
  new.deeds, new.paths = copy(take.deeds), {}
  for key, path in pairs(take.paths) do
    new.paths[key] = path:before(tick)
  end
  return new
end

---@param take editor.Take
---@param tick integer
---@param deed editor.Deed
---@param mayReplace? boolean
---@return editor.Take take
---@return boolean hasReplaced
function takes.withDeed(take, tick, deed, mayReplace)
  local new, old, list = branch(take, tick), take.deeds[tick] or {}, {}
  for _, other in ipairs(old) do
    if not (mayReplace and deed.about and other.about == deed.about) then list[#list + 1] = other end
  end
  list[#list + 1] = deed
  new.deeds[tick] = list
  return new, #list <= #old
end

---@param edit editor.Deed gains what the other has
---@param later editor.Deed
local function absorb(edit, later)
  for path, text in pairs(later.texts or {}) do
    edit.texts[path] = text
  end
  edit.outline = later.outline or edit.outline
end

---All the edits after a tick, as one.
---@param take editor.Take
---@param tick integer
---@return editor.Deed
function takes.editsAfter(take, tick)
  local edit = { texts = {} }
  for _, at in ipairs(take.editTicks) do
    for _, deed in ipairs(at > tick and take.deeds[at] or {}) do
      absorb(edit, deed)
    end
  end
  return edit
end

---@param take editor.Take a new one, which loses them
---@param tick integer
local function dropEditsAfter(take, tick)
  local kept = {}
  for _, at in ipairs(take.editTicks) do
    if at <= tick then
      kept[#kept + 1] = at
    else
      local list = {}
      for _, deed in ipairs(take.deeds[at] or {}) do
        list[#list + 1] = deed.code and deed
      end
      take.deeds[at] = list[1] and list
    end
  end
  take.editTicks = kept
end

---Edits that came later on the timeline are older, and move to this tick too. So from here on the files are the disk's.
---@param take editor.Take
---@param tick integer
---@param edit editor.Deed
---@return editor.Take
function takes.withEdit(take, tick, edit)
  local all = takes.editsAfter(take, tick)
  absorb(all, edit)
  if not next(all.texts) then return branch(take, tick + 1) end
  local new = takes.withDeed(take, tick, all)
  dropEditsAfter(new, tick)
  if new.editTicks[#new.editTicks] ~= tick then table.insert(new.editTicks, tick) end
  return new
end

---One that starts with all of this one's edits, and another.
---@param take editor.Take
---@param edit editor.Deed
---@return editor.Take
function takes.fromStart(take, edit)
  local new, start = branch(take, 0), { texts = copy(take.sources), outline = take.outline }
  absorb(start, takes.editsAfter(take, -1))
  absorb(start, edit)
  dropEditsAfter(new, -1)
  new.sources, new.outline = start.texts, start.outline
  return new
end

---One with nothing after a tick. The edits from there on move to that tick.
---@param take editor.Take
---@param tick integer
---@return editor.Take
function takes.cutAt(take, tick)
  local new = takes.withEdit(take, tick, {})
  for at in pairs(new.deeds) do
    if at > tick then new.deeds[at] = nil end
  end
  return new
end

return takes
