-- Draws a frame of the game.
local Character = require("character")

local SKY = { 0.11, 0.13, 0.22 }
local HILLS = { 0.14, 0.17, 0.28 }
local TEXT = { 0.80, 0.84, 0.92 }
local GRASS = { 0.47, 0.78, 0.55 }
local PLAYER = { 0.42, 0.75, 1.00 }
local ENEMY = { 1.00, 0.62, 0.30 }
local FILLS = { solid = { 0.27, 0.33, 0.45 }, one_way = { 0.78, 0.62, 0.40 }, hazard = { 0.93, 0.33, 0.38 } }
local HILL_CIRCLES = { { 120, 640, 300 }, { 520, 720, 340 }, { 900, 620, 290 } } -- x, y, radius
local LINE_WIDTH = 3
local EYE_HEIGHT, EYE_RADIUS = 23, 1.6
local MARGIN, LINE_HEIGHT = 16, 18

local graphics = love.graphics

-- Outlines run clockwise, so a side that runs to the right faces up.
local function draw_grass(points)
  graphics.setColor(GRASS)
  for index = 1, #points - 2, 2 do
    local x, y, next_x, next_y = unpack(points, index, index + 3)
    if next_x > x then graphics.line(x, y + LINE_WIDTH / 2, next_x, next_y + LINE_WIDTH / 2) end
  end
end

local function draw_shape(shape)
  graphics.setColor(FILLS[shape.kind])
  if shape.top == shape.bottom then
    graphics.line(shape.points)
    return
  end
  for _, triangle in ipairs(love.math.triangulate(shape.points)) do
    graphics.polygon("fill", triangle)
  end
  if shape.kind == "solid" then draw_grass(shape.points) end
end

local function draw_character(character, colour)
  local x, y = character:feet()
  local radius = Character.WIDTH / 2
  graphics.setColor(colour)
  graphics.rectangle("fill", x - radius, y - Character.HEIGHT, Character.WIDTH, Character.HEIGHT, radius)
  graphics.setColor(SKY)
  graphics.circle("fill", x, y - EYE_HEIGHT, EYE_RADIUS)
  graphics.circle("fill", x + character.facing * radius * 0.6, y - EYE_HEIGHT, EYE_RADIUS)
end

return function(game)
  graphics.clear(SKY)
  graphics.setColor(HILLS)
  for _, circle in ipairs(HILL_CIRCLES) do
    graphics.circle("fill", unpack(circle))
  end
  graphics.setLineWidth(LINE_WIDTH)
  for _, shape in ipairs(game.level.shapes) do
    draw_shape(shape)
  end
  draw_character(game.training and game.training.character or game.enemy, ENEMY)
  draw_character(game.player, PLAYER)
  graphics.setColor(TEXT)
  graphics.print("Arrows run, Space jumps, and D drills the controller. Logging to " .. game.trace_path, MARGIN, MARGIN)
  local enemy = game.training and ("drill, %d%%"):format(100 * game.training.drill:progress()) or game.pilot:state()
  graphics.print(("Catches: %d    Enemy: %s"):format(game.catches, enemy), MARGIN, MARGIN + LINE_HEIGHT)
end
