local Prefix = require "tests.release.prefix"
local scratch = require "tests.spec.support.scratch"
local utils = require "pl.utils"

local function applyDiff(text, diff)
  local lines = "\n" .. diff
  local old = lines:gsub("\n%+[^\n]*", ""):gsub("\n[ -]", "\n")
  local new = lines:gsub("\n%-[^\n]*", ""):gsub("\n[ +]", "\n")
  local first, last = text:find(old, 1, true)
  assert(first, "the file lacks" .. old)
  return text:sub(1, first - 1) .. new .. text:sub(last + 1)
end

-- Returns the shell, which is then in the game's folder.
local function follow(file)
  local prefix, page, output = Prefix.install(), scratch.read(file), ""
  for before, language, code, finish in page:gmatch("(.-)```(%l+)\n(.-)```()") do
    local named = before:match("`([^`]+)`:%s*$")
    if language == "sh" then
      -- What would open a window draws a picture instead.
      local script = code
        :gsub("(tumble run %.)\n", "%1 --screenshot ../a.png\n")
        :gsub("/play\n", "/play --screenshot ../b.png\n")
      local status
      status, output = prefix:try(script)
      assert.equal(page:find("^%s*```text\n%S+:%d+:", finish) and 1 or 0, status, output)
      local entered = code:match("\ncd (%S+)")
      if entered then prefix.folder = prefix.folder .. "/" .. entered end
    elseif language == "text" then
      assert.matches(utils.split(code, "\n")[1], output, 1, true)
    else
      local text = language == "diff" and applyDiff(scratch.read(prefix.folder .. "/" .. named), code) or code
      scratch.write(prefix.folder, named, text)
    end
  end
  return prefix
end

describe("the tutorial", function()
  after_each(scratch.clean)

  it("works when it is followed", function()
    local prefix = follow("docs/tutorial.md")
    prefix:run("test -f ../hop-linux/game/scripts/spring.lua; if cmp -s ../a.png ../b.png; then exit 1; fi")
    local status, weak = prefix:try("sed -i s/1150/700/ scripts/spring.lua; tumble test spec/spring_spec.lua")
    assert.equal(1, status)
    assert.matches("0 successes / 1 failure", weak)
  end)

  it("for 3D works too, and its spec notices a door that stays shut", function()
    local prefix = follow("docs/tutorial_3d.md")
    prefix:run(
      "tumble check .; tumble run . --screenshot ../b.png; if cmp -s ../a.png ../b.png; then exit 1; fi"
    )
    local status, shut =
      prefix:try("sed -i 's/ry = 1.7/ry = 0/' scripts/gate.lua; tumble test spec/guard_spec.lua")
    assert.equal(1, status)
    assert.matches("0 successes", shut)
  end)
end)
