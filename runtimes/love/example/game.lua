-- The chase: keys press the player's buttons, and a pilot presses the enemy's.
local Character = require("character")
local Level = require("level")
local Training = require("training")
local hopgraph = require("hopgraph")
local json = require("json")

local Game = {}
Game.__index = Game

local KEYS = { left = hopgraph.LEFT, right = hopgraph.RIGHT, space = hopgraph.JUMP }
local DEN_X, DEN_Y = 780, 470 -- where the enemy starts
local DRILL_SPEED = 20 -- ticks a frame
local LONGEST_FRAME = 0.25 -- s; after a longer stall the game does not catch up

function Game.new(export_text, trace_path)
  local export = json.parse(export_text)
  local self = setmetatable({
    level = Level.new(export.shapes),
    shapes = export.shapes,
    start = export.start,
    graph = hopgraph.Graph.parse(export_text, "enemy"),
    trace = hopgraph.TraceLog.new(trace_path, 1 / Level.TICK),
    trace_path = trace_path,
    tapped = {},
    owed = 0, -- s
    catches = 0,
    is_touching = false,
  }, Game)
  self:spawn_player()
  self:spawn_enemy()
  return self
end

function Game:spawn_player()
  if self.player then self.player:destroy() end
  self.player = Character.new(self.level, unpack(self.start))
  self.trace:new_take()
end

function Game:spawn_enemy()
  if self.enemy then self.enemy:destroy() end
  self.enemy = Character.new(self.level, DEN_X, DEN_Y)
  self.pilot = hopgraph.Pilot.new(self.graph)
end

--- Plays a frame of the drill. At its end, the enemy starts again on the graph that it has made.
function Game:drill()
  for _ = 1, DRILL_SPEED do
    if not self.training:tick() then
      self.graph = self.training:finish("drill.csv")
      print(self.training.drill:report())
      self.training = nil
      return self:spawn_enemy()
    end
  end
end

function Game:update(seconds)
  if self.training then return self:drill() end
  self.owed = self.owed + math.min(seconds, LONGEST_FRAME)
  while self.owed >= Level.TICK do
    self:tick(self:take_buttons())
    self.owed = self.owed - Level.TICK
  end
end

--- A tap that is shorter than a tick still counts.
function Game:press(key)
  self.tapped[key] = true
  if key == "d" and not self.training then self.training = Training.new(self.graph, self.shapes, DEN_X, DEN_Y) end
end

function Game:take_buttons()
  local buttons = 0
  for key, button in pairs(KEYS) do
    if self.tapped[key] or love.keyboard.isDown(key) then buttons = buttons + button end
    self.tapped[key] = nil
  end
  return buttons
end

function Game:tick(buttons)
  local player, enemy = self.player, self.enemy
  self.pilot:set_target(player:feet())
  local enemy_x, enemy_y = enemy:feet()
  local velocity_x, velocity_y = enemy:velocity()
  enemy:control(self.pilot:step(enemy_x, enemy_y, velocity_x, velocity_y, enemy.on_ground))
  player:control(buttons)
  self.level:step()

  local x, y = player:feet()
  self.trace:log(buttons, x, y, player.on_ground)

  local is_touching = math.abs(x - enemy_x) < Character.WIDTH and math.abs(y - enemy_y) < Character.HEIGHT
  if is_touching and not self.is_touching then self.catches = self.catches + 1 end
  self.is_touching = is_touching
  if player:is_dead() then self:spawn_player() end
  if enemy:is_dead() then self:spawn_enemy() end
end

return Game
