-- The latest events, in a ring of blocks. Physics events stay packed until someone asks for them.
local contact = require "tumble.ffi.contact"
local copy = require "tumble.util.shallow_copy"
local ffi = require "ffi"
local heap = require "tumble.ffi.heap"
local newTable = require "table.new"

local BLOCK, FIELDS = 128, 5
local Contacts = ffi.typeof("TbEvent[" .. BLOCK .. "]")

---An entry never changes, so snapshots share blocks. Its list has each one's tick and type; the id of a, or the
---fields of a game's own event; the id of b; and that of a joint that broke.
---@class tumble.JournalBlock
---@field count integer
---@field contacts any TbEvent[BLOCK], once there is one
---@field [integer] any
local Block = heap.exemptKind {}

---@class tumble.JournalEntry: tumble.Contact
---@field tick integer
---@field type string
---@field a? string an id
---@field b? string
---@field joint? string
---@field [string] any the fields of a game's own event

---@class tumble.Journal
---@field count integer ever recorded
---@field private blocks tumble.JournalBlock[]
local Journal = { CAPACITY = 2 ^ 17 }
Journal.__index = Journal

local BLOCKS = Journal.CAPACITY / BLOCK + 1

---@return tumble.Journal
function Journal.new() return setmetatable({ count = 0, blocks = {} }, Journal) end

---@param number integer of an entry, from 0
---@return integer block
---@return integer place in that, from 0
local function placeOf(number) return math.floor(number / BLOCK) % BLOCKS + 1, number % BLOCK end

---One from a saved game is unpacked, and has "" for its b.
---@param block tumble.JournalBlock
---@param at integer
---@return boolean
local function isContactAt(block, at) return type(block[at + 3]) == "string" or block[at + 4] == "" end

---@param old tumble.JournalBlock?
---@param count integer of its entries to keep
---@return tumble.JournalBlock
local function newBlock(old, count)
  local block = setmetatable(newTable(BLOCK * FIELDS, 2), Block)
  if not old or count == 0 then return block end
  block.contacts = old.contacts and Contacts(old.contacts)
  return table.move(old, 1, count * FIELDS, 1, block)
end

---@param tick integer
---@param type string
---@param first string|table
---@param second? string|false
---@param joint? string|false
---@return tumble.JournalBlock block
---@return integer place
---@private
function Journal:add(tick, type, first, second, joint)
  local index, place = placeOf(self.count)
  local block = self.blocks[index]
  -- After a restore, the rest of the block is what happened the other time.
  if not block or block.count ~= place then
    block = newBlock(block, place)
    self.blocks[index] = block
  end
  local at = place * FIELDS
  block[at + 1], block[at + 2], block[at + 3], block[at + 4], block[at + 5] =
    tick, type, first, second or false, joint or false
  self.count, block.count = self.count + 1, place + 1
  return block, place
end

---@param tick integer
---@param type string
---@param event any TbEvent
---@param a string
---@param b? string|false
---@param joint? string
function Journal:addContact(tick, type, event, a, b, joint)
  local block, place = self:add(tick, type, a, b, joint)
  block.contacts = block.contacts or Contacts()
  block.contacts[place] = event
end

---@param entry tumble.JournalEntry as `list` gives it
---@param isContact? boolean
function Journal:addEntry(entry, isContact) self:add(entry.tick, entry.type, entry, isContact and "") end

---@param count integer
---@return integer number of the first entry, in the latest run of them that has no more contacts than that
---@private
function Journal:startOfContacts(count)
  for number = self.count - 1, math.max(self.count - Journal.CAPACITY, 0), -1 do
    local index, place = placeOf(number)
    if isContactAt(self.blocks[index], place * FIELDS) then count = count - 1 end
    if count < 0 then return number + 1 end
  end
  return 0
end

---@param tick integer
---@param name string
---@param data any the entry has it as `data`, and also has its fields if it is a plain table
function Journal:addOwn(tick, name, data)
  local fields = type(data) == "table" and not getmetatable(data) and copy(data)
  local entry = fields and copy(fields) or {}
  if entry.data == nil then entry.data = fields or data end
  self:add(tick, name, entry)
end

---@param name? string
---@param since? integer leaves out what it had when its count was this
---@param mostContacts? integer leaves out the earlier events from physics
---@return tumble.JournalEntry[] entries oldest first
function Journal:list(name, since, mostContacts)
  local entries, firstContact = {}, mostContacts and self:startOfContacts(mostContacts) or 0
  for number = math.max(self.count - Journal.CAPACITY, since or 0), self.count - 1 do
    local index, place = placeOf(number)
    local block, at = self.blocks[index], place * FIELDS
    if (name == nil or block[at + 2] == name) and (number >= firstContact or not isContactAt(block, at)) then
      local first = block[at + 3]
      local isPacked = type(first) == "string"
      local entry = isPacked and contact.of(block.contacts[place], 1) or copy(first) --[[@as table]]
      if isPacked then
        entry.a, entry.b, entry.joint = first, block[at + 4] or nil, block[at + 5] or nil
      end
      entry.tick, entry.type = block[at + 1], block[at + 2]
      entries[#entries + 1] = entry
    end
  end
  return entries
end

return Journal
