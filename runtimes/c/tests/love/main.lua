-- Declares the header as it is, and prints one trip's positions as bits. It takes LIBRARY HEADER EXPORT.
local bit = require("bit")
local ffi = require("ffi")

function love.errorhandler(message)
  print(message)
  os.exit(1)
end

function love.load(arguments)
  local lines = {}
  for line in io.lines(arguments[2]) do
    if not (line:match("^#") or line:match("/%* C%+%+ %*/")) then lines[#lines + 1] = line end
  end
  ffi.cdef(table.concat(lines, "\n"))
  local hg = ffi.load(arguments[1])
  local graph, follower, tick = ffi.new("HgGraph *[1]"), ffi.new("HgFollower *[1]"), ffi.new("HgTick")
  assert(hg.hg_graph_load(arguments[3], "runner", graph) == hg.HG_OK)
  assert(hg.hg_follower_new(graph[0], 72, 432, follower) == hg.HG_OK)
  assert(hg.hg_follower_set_target(follower[0], 740, 160) == hg.HG_OK)
  for i = 0, 1199 do
    if i == 200 then assert(hg.hg_follower_place(follower[0], 520, 400, 120, -300) == hg.HG_OK) end
    assert(hg.hg_follower_step(follower[0], graph[0], tick) == hg.HG_OK)
    local bits = ffi.new("uint64_t[2]")
    ffi.copy(bits, tick, 16)
    print(bit.tohex(bits[0]) .. " " .. bit.tohex(bits[1]) .. " " .. tick.buttons)
  end
  love.event.quit(tick.state == hg.HG_STATE_ARRIVED and 0 or 1)
end
