-- A drill, and the character that it plays in a world of its own.
local Character = require("character")
local Level = require("level")
local hopgraph = require("hopgraph")

local Training = {}
Training.__index = Training

--- `graph` is any graph of the level that has these `shapes`.
function Training.new(graph, shapes, x, y)
  return setmetatable({
    drill = hopgraph.Drill.new(graph, Character.WIDTH, Character.HEIGHT),
    character = Character.new(Level.new(shapes), x, y),
  }, Training)
end

--- Plays a tick, and returns whether there are more.
function Training:tick()
  local character, level = self.character, self.character.level
  local x, y = character:feet()
  local velocity_x, velocity_y = character:velocity()
  local order, a, b = self.drill:step(x, y, velocity_x, velocity_y, character.on_ground, false, character:is_dead())
  if order == "press" then
    character:control(a)
    level:step()
  elseif order == "place" then
    character:destroy()
    self.character = Character.new(level, a, b)
  end
  return order ~= "done"
end

--- Writes the drill's trace to `path`, and returns its graph.
function Training:finish(path)
  self.character.level:destroy()
  local file = assert(io.open(path, "wb"))
  assert(file:write(self.drill:trace()))
  assert(file:close())
  return self.drill:graph()
end

return Training
