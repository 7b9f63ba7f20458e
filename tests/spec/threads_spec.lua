local scratch = require "tests.spec.support.scratch"

-- Those that this processor has, from the narrowest.
local function kernels()
  local flags, names = scratch.read("/proc/cpuinfo"), { "baseline" }
  if flags:find(" avx2") then table.insert(names, "avx2") end
  if flags:find(" avx512dq") and flags:find(" avx512vl") then table.insert(names, "avx512") end
  return names
end

local function run(dimensions, heaps, environment)
  local arguments = { "lua", "tests/spec/support/busy/main.lua", tostring(dimensions), tostring(heaps) }
  local status, output, messages = scratch.tumble(arguments, "env -u TUMBLE_KERNEL " .. environment)
  assert.same({ 0, "" }, { status, messages })
  local setup, contacts, joints, digest = output:match("^(%w+ %d+)\n(%d+) (%d+)\n(.*)")
  return { setup = setup, contacts = tonumber(contacts), joints = tonumber(joints), digest = digest }
end

for dimensions = 2, 3 do
  describe(("in %dD"):format(dimensions), function()
    local names = kernels()

    it("every kernel and count of threads gives the same hash and events", function()
      local first
      for i, kernel in ipairs(names) do
        for _, threads in ipairs { 1, 2, 8 } do
          local choice = i < #names and "TUMBLE_KERNEL=" .. kernel or ""
          local result = run(dimensions, 120, ("%s TUMBLE_THREADS=%d"):format(choice, threads))
          first = first or result
          assert.equal(kernel .. " " .. threads, result.setup)
          assert(result.digest == first.digest, result.setup .. " differs from " .. first.setup)
        end
      end
      assert.is_true(first.contacts > 1500 and first.joints > 900)
      for _, event in ipairs { "collisionEnter", "collisionExit", "sensorEnter", "jointBreak" } do
        assert.is_truthy(first.digest:find(event), event)
      end
    end)

    it(
      "a small world starts no threads",
      function() assert.equal(names[#names] .. " 1", run(dimensions, 4, "TUMBLE_THREADS=8").setup) end
    )
  end)
end
