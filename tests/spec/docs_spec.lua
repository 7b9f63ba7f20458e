local scratch = require "tests.spec.support.scratch"

describe("the docs", function()
  it(
    "list the traits as the schema has them",
    function()
      assert.equal(select(2, scratch.tumble { "lua", "docs/traits.lua" }), scratch.read("docs/traits.md"))
    end
  )

  -- An example is a whole program if it begins by requiring tumble.
  for _, page in
    ipairs(require("pl.List")(require("pl.dir").getfiles("docs", "*.md")):sort():append("README.md"))
  do
    local number = 0
    for example in scratch.read(page):gmatch('```lua\n(local tumble = require "tumble"\n.-)```') do
      number = number + 1
      it(
        ("have a working example %d in %s"):format(number, page),
        function() assert(loadstring(example, page))() end
      )
    end
  end
end)
