local Graphics = require "tumble.player.graphics"
local dir, path = require "pl.dir", require "pl.path"
local examples = require "tests.spec.support.examples"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local PAGES = { "README.md", "art/README.md", "scenes/README.md", unpack(dir.getfiles("docs", "*.md")) }
table.sort(PAGES)
-- Their examples are steps that build on each other, and other specs follow them.
local HAS_OWN_SPEC =
  { ["docs/tutorial.md"] = true, ["docs/tutorial_3d.md"] = true, ["docs/shipping.md"] = true }

describe("the docs", function()
  after_each(scratch.clean)

  it("list the traits as the schema has them", function()
    local _, generated = scratch.tumble { "lua", "docs/traits.lua" }
    assert.equal(generated, scratch.read("docs/traits.md"))
  end)

  it("list the API as it is", function()
    local world, reference = tumble.load("scenes/ccd.json"), scratch.read("docs/api.md")
    local owners = {
      tumble = tumble,
      world = world,
      entity = world:spawn { RigidBody2D = {} },
      g = Graphics.headless(world),
    }
    owners["world.input"], owners["world.sound"], owners["world.progress"] =
      world.input, world.sound, world.progress
    owners["world.saves"] = world.saves
    for title, owner in pairs(owners) do
      local listed, section = {}, (reference .. "\n## "):match("\n## " .. title .. "\n(.-)\n## ")
      for names in section:gmatch("\n| (.-) |") do
        for name in names:gmatch("`([%w]+)[^`]*`") do
          listed[name] = true
          assert(owner[name] ~= nil or name == "parent" or name == "script", title .. " has no " .. name)
        end
      end
      owner = title == "entity" and require "tumble.ffi.world.entity_physics" or owner
      while (title == "world" or title == "tumble" or title == "entity") and type(owner) == "table" do
        for name in pairs(owner) do
          assert(listed[name] or name:find("^_"), ("api.md lacks %s.%s"):format(title, name))
        end
        owner = getmetatable(owner) and getmetatable(owner).__index
      end
    end
  end)

  it("link only to files and headings that exist, and the README to every page", function()
    for _, page in ipairs(PAGES) do
      for file, anchor in scratch.read(page):gsub("```.-```", ""):gmatch("%]%(([^#)]*)#?([^)]*)%)") do
        local target = file == "" and page or path.join(path.dirname(page), file)
        assert(file:find("^https?:") or path.exists(target), page .. " links to " .. file)
        local isFound = anchor == "" or file:find("^https?:")
        for heading in (isFound and "" or "\n" .. scratch.read(target)):gmatch("\n#+ ([^\n]+)") do
          isFound = isFound or heading:lower():gsub("[^%w\128-\255 _-]", ""):gsub(" ", "-") == anchor
        end
        assert(isFound, ("%s links to %s#%s"):format(page, file, anchor))
      end
      assert(
        not page:find("^docs/") or scratch.read("README.md"):find(page, 1, true),
        "the README lacks " .. page
      )
    end
  end)

  for _, page in ipairs(PAGES) do
    local number = 0
    for language, code in (HAS_OWN_SPEC[page] and "" or scratch.read(page)):gmatch("```(%w+)\n(.-)```") do
      number = number + 1
      it(("have a working example %d in %s"):format(number, page), function() examples[language](code) end)
    end
  end
end)
