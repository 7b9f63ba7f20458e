-- Needs lua-language-server on the PATH, so `./dev lint` runs it.
local scratch = require "tests.spec.support.scratch"
local utils = require "pl.utils"

-- Each line with a comment has one mistake, which the comment names.
local MISTAKES = [[
local tumble = require "tumble"
---@class Typo: tumble.Behaviour
local Typo = {}
function Typo:update()
  print(self.entity.Transform.xx) -- undefined-field
  self.entity.RigidBody2D.vz = 1 -- inject-field
  self.entity.Collider3D.shape = "circle" -- assign-type-mismatch
  self.entity:aplyImpulse(1, 2) -- undefined-field
  self.world.input:presed("jump") -- undefined-field
  self.world:find("a"):add("Colider2D") -- param-type-mismatch
  self.world:spawn { Transform = { x = true } } -- assign-type-mismatch
  print(self.world:raycast2D(0, 0, 1, 0).distanse) -- undefined-field
end
---@param g tumble.Graphics
function Typo:draw(g) g:txet("a", 0, 0) end -- undefined-field
---@param contact tumble.Contact
function Typo:onCollisionEnter(_, contact) print(contact.sped) end -- undefined-field
tumble.load("."):stpe() -- undefined-field
assert.is_not.tuching() -- undefined-field
return Typo
]]

describe("the Lua language server", function()
  after_each(scratch.clean)

  for _, template in ipairs { "platformer", "topdown", "3d" } do
    it(("finds mistakes, and nothing else, in a %s game that has moved"):format(template), function()
      local top = scratch.folder()
      assert.equal(0, (scratch.tumble { "new", top .. "/made", "--template", template }))
      assert(os.rename(top .. "/made", top .. "/moved"))
      scratch.write(top, "moved/typo.lua", MISTAKES)
      local expected, found = {}, {}
      for number, line in ipairs(utils.split(MISTAKES, "\n")) do
        local code = line:match(" %-%- (.*)")
        if code then expected[("typo.lua:%d %s"):format(number, code)] = true end
      end
      local report = top .. "/report.json"
      local _, _, output, messages = utils.executeex(utils.quote_arg {
        "lua-language-server",
        "--check=" .. top .. "/moved",
        "--checklevel=Warning",
        "--check_format=json",
        "--check_out_path=" .. report,
        "--logpath=" .. top .. "/log",
        "--metapath=" .. top .. "/meta",
      })
      for file, findings in
        pairs(require("dkjson").decode((assert(utils.readfile(report), output .. messages))))
      do
        for _, finding in ipairs(findings) do
          found[("%s:%d %s"):format(file:match("/moved/(.*)"), finding.range.start.line + 1, finding.code)] =
            true
        end
      end
      assert.same(expected, found)
    end)
  end
end)
