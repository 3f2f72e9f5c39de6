-- A Box2D world made from the shapes of a hopgraph export.
local Level = { TICK = 1 / 60 } -- s
Level.__index = Level

local METRE = 32 -- px
local GRAVITY = 1500 -- px/s²
local DEATH_DEPTH = 64 -- px below the lowest shape

-- The corners as x, y, x, y...
local function outline(entry)
  if entry.rect then
    local x, y, width, height = unpack(entry.rect)
    return { x, y, x + width, y, x + width, y + height, x, y + height }
  end
  local points = {}
  for _, point in ipairs(entry.polygon or entry.line) do
    table.insert(points, point[1])
    table.insert(points, point[2])
  end
  return points
end

local function read_shape(entry)
  local shape = { kind = entry.kind, points = outline(entry), top = math.huge, bottom = -math.huge }
  for index = 2, #shape.points, 2 do
    shape.top = math.min(shape.top, shape.points[index])
    shape.bottom = math.max(shape.bottom, shape.points[index])
  end
  if entry.kind == "ladder" then error("the level has a ladder, and this game has no climbing", 0) end
  if entry.kind == "one_way" and not entry.rect and shape.top ~= shape.bottom then
    error("the level has a sloping one-way platform, and this game's are flat", 0)
  end
  return shape
end

local function add_fixture(ground, entry, shape)
  -- Box2D's polygons are convex, but a chain may be any shape.
  local collider = entry.rect and love.physics.newPolygonShape(shape.points)
    or love.physics.newChainShape(entry.polygon ~= nil, shape.points)
  local fixture = love.physics.newFixture(ground, collider)
  fixture:setSensor(shape.kind == "hazard")
  fixture:setUserData(shape)
end

-- Every contact is between a character and a shape, in either order.
local function begin_contact(a, b)
  if a:isSensor() then b:getUserData().is_hurt = true end
  if b:isSensor() then a:getUserData().is_hurt = true end
end

local function pre_solve(a, b, contact)
  local normal_x, normal_y = contact:getNormal() -- from a to b
  if a:getBody():getType() == "static" then
    contact:setEnabled(b:getUserData():touch(b, a:getUserData(), normal_x, normal_y))
  else
    contact:setEnabled(a:getUserData():touch(a, b:getUserData(), -normal_x, -normal_y))
  end
end

function Level.new(entries)
  love.physics.setMeter(METRE)
  local self = setmetatable({ world = love.physics.newWorld(0, GRAVITY), shapes = {}, death_y = -math.huge }, Level)
  self.world:setCallbacks(begin_contact, nil, pre_solve)
  local ground = love.physics.newBody(self.world)
  for index, entry in ipairs(entries) do
    local shape = read_shape(entry)
    add_fixture(ground, entry, shape)
    self.shapes[index] = shape
    self.death_y = math.max(self.death_y, shape.bottom + DEATH_DEPTH)
  end
  return self
end

function Level:step()
  self.world:update(self.TICK)
end

function Level:destroy()
  self.world:destroy()
end

return Level
