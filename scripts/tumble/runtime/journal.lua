-- The latest events, in a ring. Physics events stay packed until someone asks for them.
local contact = require "tumble.ffi.contact"
local copy = require "tumble.util.shallow_copy"
local ffi = require "ffi"

-- One array would stall a tick each time that it doubled, and the collector in the next.
local BLOCK = 64
local Block = ffi.typeof("TbEvent[" .. BLOCK .. "]")

---@class tumble.JournalEntry: tumble.Contact
---@field tick integer
---@field type string
---@field a? string an id
---@field b? string
---@field joint? string
---@field [string] any the fields of a game's own event

---@class tumble.Journal
---@field count integer ever recorded
---@field private blocks table<integer, any> of TbEvent[BLOCK], from 0
---@field private ticks integer[]
---@field private types string[]
---@field private firsts any[] the id of a, or the fields of a game's own event
---@field private seconds (string|false)[] the id of b
---@field private joints table<integer, string> the id of a joint that broke
local Journal = { CAPACITY = 2 ^ 17 }
Journal.__index = Journal

---@return tumble.Journal
function Journal.new()
  return setmetatable(
    { count = 0, blocks = {}, ticks = {}, types = {}, firsts = {}, seconds = {}, joints = {} },
    Journal
  )
end

---@param tick integer
---@param type string
---@param first any
---@param second string|false
---@return integer place from 1
---@private
function Journal:add(tick, type, first, second)
  local place = self.count % Journal.CAPACITY + 1
  self.count = self.count + 1
  self.ticks[place], self.types[place], self.firsts[place], self.seconds[place] = tick, type, first, second
  return place
end

---@param tick integer
---@param type string
---@param event any TbEvent
---@param a string
---@param b string|false
---@param joint? string
function Journal:addContact(tick, type, event, a, b, joint)
  local place = self:add(tick, type, a, b)
  self.joints[place] = joint
  local block = math.floor(place / BLOCK)
  self.blocks[block] = self.blocks[block] or Block()
  self.blocks[block][place % BLOCK] = event
end

---@param tick integer
---@param name string
---@param data any the entry has it as `data`, and also has its fields if it is a plain table
function Journal:addOwn(tick, name, data)
  local fields = type(data) == "table" and not getmetatable(data) and copy(data)
  local entry = fields and copy(fields) or {}
  if entry.data == nil then entry.data = fields or data end
  self:add(tick, name, entry, false)
end

---@param name? string
---@param since? integer leaves out what it had when its count was this
---@return tumble.JournalEntry[] entries oldest first
function Journal:list(name, since)
  local entries = {}
  for number = math.max(self.count - Journal.CAPACITY, since or 0), self.count - 1 do
    local place = number % Journal.CAPACITY + 1
    if name == nil or self.types[place] == name then
      local first = self.firsts[place]
      local isPacked = type(first) == "string"
      local entry = isPacked and contact.of(self.blocks[math.floor(place / BLOCK)][place % BLOCK], 1)
        or copy(first) --[[@as table]]
      if isPacked then
        entry.a, entry.b, entry.joint = first, self.seconds[place] or nil, self.joints[place]
      end
      entry.tick, entry.type = self.ticks[place], self.types[place]
      entries[#entries + 1] = entry
    end
  end
  return entries
end

return Journal
