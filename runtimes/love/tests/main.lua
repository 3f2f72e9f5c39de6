-- Tests the module, and the example's JSON reader.
--   love runtimes/love/tests LIBRARY
local RUNTIMES = love.filesystem.getSource() .. "/../../"
package.path = RUNTIMES .. "love/?.lua;" .. RUNTIMES .. "love/example/?.lua;" .. package.path

local hopgraph = require("hopgraph")
local json = require("json")

local EXPORT = RUNTIMES .. "love/example/level.json"
local FERRY = RUNTIMES .. "../examples/ferry.graph.json"
local START_X, START_Y = 64, 480
local FAR_X, FAR_Y = 780, 470

local library
local tests = {}

local function test(name, body)
  table.insert(tests, { name = name, body = body })
end

local function read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

local function equal(actual, expected)
  if actual ~= expected then error(("expected %s, got %s"):format(expected, actual), 2) end
end

local function raises(expected, ...)
  local passed, message = pcall(...)
  if passed or not message:find(expected, 1, true) then
    error(("expected an error with %q, got %s"):format(expected, message), 2)
  end
end

local function load_graph()
  return hopgraph.Graph.load(EXPORT, "enemy")
end

local function exported_graph()
  return json.parse(read(EXPORT)).graphs[1]
end

-- These three come first, because the library is loaded once.
test("a trace has letters, flags and a gap between takes, and needs no library", function()
  local path = os.tmpname()
  local trace = hopgraph.TraceLog.new(path, 50)
  trace:log(0, 1, -2.5, true)
  trace:new_take()
  trace:log(63, 0.125, 3, false, true, 4294967295)
  trace:close()
  local text = read(path)
  os.remove(path)
  equal(text, "tick,buttons,x,y,on_ground,climbing,edge,time\n"
    .. "0,-,1.0000,-2.5000,1,0,,0.0000\n2,LRUDJX,0.1250,3.0000,0,1,4294967295,0.0400\n")
  raises("cannot write the trace", hopgraph.TraceLog.new, path .. "/trace.csv")
end)

test("a trace with no tick rate is timed by the clock", function()
  local path, before = os.tmpname(), love.timer.getTime()
  local trace = hopgraph.TraceLog.new(path)
  trace:log(0, 1, 2, true)
  trace:close()
  local seconds = tonumber(read(path):match("([%d.]+)\n$"))
  os.remove(path)
  equal(before - 0.001 <= seconds and seconds <= love.timer.getTime() + 0.001, true)
end)

test("a missing library says how to build one", function()
  raises("cargo build", hopgraph.load_library, RUNTIMES .. "missing.so")
  hopgraph.load_library(library)
end)

test("each declaration is the header's", function()
  local header = read(RUNTIMES .. "c/include/hopgraph.h"):gsub("/%*.-%*/", ""):gsub("%s", "")
  local declarations = read(RUNTIMES .. "love/hopgraph.lua"):match("%[%[\n(.-)%]%]"):gsub("%b{}", function(fields)
    return (fields:gsub("\n", ""))
  end)
  for line in declarations:gmatch("[^\n]+") do
    assert(header:find(line:gsub("%s", ""), 1, true), line)
  end
end)

test("failures raise hopgraph's message", function()
  raises("missing.json", hopgraph.Graph.load, RUNTIMES .. "missing.json", "enemy")
  raises("ogre", hopgraph.Graph.parse, read(EXPORT), "ogre")
  local graph = load_graph()
  raises("4000000000", graph.edge, graph, 4000000000)
end)

test("edges are as the export has them", function()
  local graph, exported = load_graph(), exported_graph()
  for _, entry in ipairs(exported.edges) do
    local edge = graph:edge(entry.id)
    equal(edge.kind, entry.kind)
    equal(edge.ticks, entry.ticks)
    equal(edge.name, entry.name or "")
    local landing = entry.path[#entry.path]
    assert(math.abs(edge.to_x - landing[1]) < 1 and math.abs(edge.to_y - landing[2]) < 1)
  end
end)

test("extra costs and disabled edges change routes", function()
  local graph, edges = load_graph(), exported_graph().edges
  local plain = graph:route_cost(START_X, START_Y, FAR_X, FAR_Y)
  for _, edge in ipairs(edges) do
    graph:set_extra_cost(edge.id, 1000)
  end
  assert(graph:route_cost(START_X, START_Y, FAR_X, FAR_Y) > plain + 1000)
  for _, edge in ipairs(edges) do
    graph:set_enabled(edge.id, false)
  end
  equal(graph:route_cost(START_X, START_Y, FAR_X, FAR_Y), nil)
end)

test("a pilot keeps its graph, and heads for its target until that is cleared", function()
  local pilot = hopgraph.Pilot.new(load_graph())
  collectgarbage()
  equal(pilot:state(), "idle")
  equal(pilot:edge(), nil)
  pilot:set_target(START_X + 40, START_Y)
  equal(pilot:step(START_X, START_Y, 0, 0, true), hopgraph.RIGHT)
  equal(pilot:state(), "walking")
  pilot:clear_target()
  pilot:step(START_X, START_Y, 0, 0, true) -- its last press has yet to act
  equal(pilot:step(START_X, START_Y, 0, 0, true), 0)
  equal(pilot:state(), "idle")
end)

test("shapes follow the clock, the gates and what is trodden on", function()
  local graph = hopgraph.Graph.load(FERRY, "runner")
  graph:tread(780, 320)
  equal(graph:shape_offset(4), 0)
  graph:set_clock(90)
  equal(graph:shape_offset(1), 120)
  equal(graph:shape_offset(4), nil)
  equal(graph:is_open("rubble"), false)
  graph:set_gate("rubble", true)
  equal(graph:is_open("rubble"), true)
  raises("no gate `red`", graph.set_gate, graph, "red", true)
  raises("whole number", graph.set_clock, graph, -1)
end)

test("a pilot at a wall says when it has forced it", function()
  local pilot = hopgraph.Pilot.new(hopgraph.Graph.load(FERRY, "runner"))
  pilot:set_target(650, 320)
  equal(pilot:gate(), nil)
  for tick = 1, 40 do
    pilot:step(568, 320, 0, 0, true)
    equal(pilot:state(), "forcing a gate")
    equal(pilot:gate(), "rubble")
    equal(pilot:forced(), tick == 40 and "rubble" or nil)
  end
end)

test("a pilot whose body never moves says why it is stuck", function()
  local pilot = hopgraph.Pilot.new(load_graph())
  pilot:set_target(START_X + 60, START_Y)
  pilot:set_time_step(1 / 30)
  equal(pilot:trouble(), nil)
  for _ = 1, 300 do
    pilot:step(START_X, START_Y, 0, 0, true)
  end
  equal(pilot:state(), "stuck")
  assert(pilot:trouble():find("in the way"))
end)

test("a drill says why it cannot measure a body that ignores its orders", function()
  local drill = hopgraph.Drill.new(load_graph(), 16, 32)
  equal(drill:step(START_X, START_Y, 0, 0, true), "place")
  repeat until drill:step(START_X, START_Y, 0, 0, true) == "done"
  equal(drill:progress(), 1)
  raises("was then seen at", drill.graph, drill)
  assert(drill:trace():find("^tick,buttons,"))
end)

test("a drill takes the profile of an earlier one", function()
  local drill = hopgraph.Drill.measured(load_graph(), "(run_speed: 170)")
  repeat until drill:step(START_X, START_Y, 0, 0, false, false, true) == "done"
  assert(drill:profile():find("run_speed: 170") and drill:report():find("left out"))
end)

test("the module can be reloaded", function()
  local reloaded = dofile(RUNTIMES .. "love/hopgraph.lua")
  reloaded.load_library(library)
  assert(reloaded.Graph.load(EXPORT, "enemy"):route_cost(START_X, START_Y, FAR_X, FAR_Y))
end)

test("JSON is read, with its escapes", function()
  local value = json.parse(' {"a": [1, -2.5e2, null, false, {}], "b\\n": "\\"\\u00e9\\ud83d\\ude00\\/"} ')
  equal(value.a[2], -250)
  equal(value.a[3], nil)
  equal(value.a[4], false)
  equal(value["b\n"], '"é😀/')
end)

test("bad JSON is refused with its place", function()
  raises("line 2, byte 5: expected a value", json.parse, "[1,\n]")
  raises("a closing quote", json.parse, '"abc')
  raises("a colon", json.parse, '{"a" 1}')
  raises("an escape", json.parse, '"\\q"')
  raises("a value", json.parse, "0x10")
  raises("the end of the text", json.parse, "1 2")
end)

function love.load(arguments)
  library = assert(arguments[1], "give the path of hopgraph's C library")
  local failures = 0
  for _, case in ipairs(tests) do
    local passed, message = pcall(case.body)
    print(passed and "ok: " .. case.name or ("FAILED: %s: %s"):format(case.name, message))
    if not passed then failures = failures + 1 end
  end
  love.event.quit(failures == 0 and 0 or 1)
end
