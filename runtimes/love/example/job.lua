-- Plays the runs of a job with no window, for tests. It writes their trace, and how each one ended.
-- A job with a `drill` begins with one, whose graph its trips then use.
local Character = require("character")
local Level = require("level")
local Training = require("training")
local hopgraph = require("hopgraph")
local json = require("json")

local SETTLING_TICKS = 10
local STOPPED = { arrived = true, ["no route"] = true, stuck = true }

local function read_json(path)
  local file, cause = io.open(path, "rb")
  if not file then error("cannot read " .. cause, 0) end
  local text = file:read("*a") or ""
  file:close()
  local parsed, value = pcall(json.parse, text)
  if not parsed then error(path .. ": " .. value, 0) end
  return value
end

local function need(object, owner, ...)
  for _, key in ipairs({ ... }) do
    if type(object) ~= "table" or object[key] == nil then error(("%s has no `%s`"):format(owner, key), 0) end
  end
end

local function tick(character, trace, buttons, edge)
  character:control(buttons)
  character.level:step()
  local x, y = character:feet()
  trace:log(buttons, x, y, character.on_ground, false, edge)
end

-- Both kinds of run last at least a tick, so that each has a take in the trace.
local function play(run, character, trace)
  for index = 1, math.max(#run.buttons, 1) do
    tick(character, trace, run.buttons[index] or 0)
    if character:is_dead() then return "dead" end
  end
  return "played"
end

local function travel(run, character, trace, graph)
  local pilot = hopgraph.Pilot.new(graph)
  pilot:set_target(unpack(run.to))
  for _ = 1, math.max(run.ticks, 1) do
    local x, y = character:feet()
    local velocity_x, velocity_y = character:velocity()
    local buttons = pilot:step(x, y, velocity_x, velocity_y, character.on_ground)
    tick(character, trace, buttons, pilot:edge())
    if character:is_dead() then return "dead" end
    if STOPPED[pilot:state()] then break end
  end
  return pilot:state()
end

-- Box2D's results depend on the order of its contacts, so each run has a new world.
local function spawn(shapes, x, y)
  local character = Character.new(Level.new(shapes), x, y)
  for _ = 1, SETTLING_TICKS do
    character:control(0)
    character.level:step()
  end
  return character
end

local function write_states(path, states)
  local file, cause = io.open(path, "wb")
  if not file then error("cannot write " .. cause, 0) end
  assert(file:write("[", table.concat(states, ","), "]\n"))
  assert(file:close())
end

return function(path, library)
  local job = read_json(path)
  need(job, path, "export", "trace", "states", "runs")
  local export = read_json(job.export)
  need(export, job.export, "shapes")
  local trace = hopgraph.TraceLog.new(job.trace, 1 / Level.TICK)
  local states, graph = {}, nil
  for index, run in ipairs(job.runs) do
    local name = ("%s: run %d"):format(path, index)
    need(run, name, "from")
    need(run, name, run.to and "ticks" or "buttons")
    if (run.to or job.drill) and not graph then
      need(job, path, "profile")
      hopgraph.load_library(library)
      graph = hopgraph.Graph.load(job.export, job.profile)
      if job.drill then
        local training = Training.new(graph, export.shapes, unpack(run.from))
        repeat until not training:tick()
        graph = training:finish(job.drill)
      end
    end
    local character = spawn(export.shapes, unpack(run.from))
    trace:new_take()
    local state = run.to and travel(run, character, trace, graph) or play(run, character, trace)
    states[index] = '"' .. state .. '"'
    character.level:destroy()
  end
  trace:close()
  write_states(job.states, states)
end
