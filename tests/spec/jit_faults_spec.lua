local faults = require "tumble.jit_faults"

describe("the search for a miscompiled pairs", function()
  -- At 1000: xor esi, esi; call 991.
  local CALL, SWAP, MOVE = "\x31\xf6\xe8\xf0\xff\xff\xff", "\x92", "\x48\x89\xc7"

  it("finds the swap after the call, and after stores to the stack", function()
    assert.is_true(faults.swapsAfterCall(CALL .. SWAP, 1000, 991))
    assert.is_true(faults.swapsAfterCall(CALL .. "\x48\x89\x44\x24\x10\x89\x14\x24" .. SWAP, 1000, 991))
  end)

  it("passes other calls, and code with no swap", function()
    assert.is_false(faults.swapsAfterCall(CALL .. SWAP, 1000, 992))
    assert.is_false(faults.swapsAfterCall(CALL .. MOVE, 1000, 991))
  end)
end)
