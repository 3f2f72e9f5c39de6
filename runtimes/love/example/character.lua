-- The controller of player and enemy alike: a capsule that is pushed about by forces and impulses.
local bit = require("bit")
local hopgraph = require("hopgraph")

local Character = { WIDTH = 16, HEIGHT = 32 }
Character.__index = Character

local RADIUS = Character.WIDTH / 2
local RUN_SPEED = 190 -- px/s
-- The force is in proportion to the speed that is lacking. These are per second.
local GROUND_RESPONSE = 14
local AIR_RESPONSE = 5
local JUMP_SPEED = 520 -- px/s
local RELEASED_JUMP_SPEED = 200 -- px/s
local MIN_GROUND_NORMAL = math.cos(math.rad(50))
-- A contact outlasts a take-off by a step, so ground that is left faster than this does not count. In px/s.
local LEAVING_SPEED = 100
local ONE_WAY_SLACK = 2 -- px that the feet may be below a one-way platform, and still stand on it
local GROUP = -1 -- fixtures that share a negative group pass through each other

function Character.new(level, x, y)
  local self = setmetatable({
    level = level,
    body = love.physics.newBody(level.world, x, y, "dynamic"), -- its origin is the feet
    on_ground = false,
    normal_x = 0, -- of the ground
    normal_y = -1,
    facing = 1,
    is_hurt = false,
    is_jumping = false,
    held = 0,
    queued = 0,
    last_y = y,
  }, Character)
  self.body:setFixedRotation(true)
  self.body:setSleepingAllowed(false)
  self.foot = self:attach(love.physics.newCircleShape(0, -RADIUS, RADIUS))
  self:attach(love.physics.newCircleShape(0, RADIUS - self.HEIGHT, RADIUS))
  -- A little narrower than the ends, so that its corners catch on nothing.
  self:attach(love.physics.newRectangleShape(0, -self.HEIGHT / 2, self.WIDTH - 1, self.HEIGHT - self.WIDTH))
  return self
end

function Character:attach(shape)
  local fixture = love.physics.newFixture(self.body, shape)
  fixture:setFriction(0) -- or it would cling to walls
  fixture:setGroupIndex(GROUP)
  fixture:setUserData(self)
  return fixture
end

function Character:destroy()
  self.body:destroy()
end

function Character:feet()
  return self.body:getPosition()
end

function Character:velocity()
  return self.body:getLinearVelocity()
end

function Character:is_dead()
  return self.is_hurt or self.body:getY() > self.level.death_y
end

local function has(buttons, button)
  return bit.band(buttons, button) ~= 0
end

--- Call it before each step of the level. Buttons act a tick late, as they do behind an input queue.
function Character:control(buttons)
  local held, held_before = self.queued, self.held
  self.held, self.queued = held, buttons

  local direction = (has(held, hopgraph.RIGHT) and 1 or 0) - (has(held, hopgraph.LEFT) and 1 or 0)
  if direction ~= 0 then self.facing = direction end
  self:jump(has(held, hopgraph.JUMP), has(held_before, hopgraph.JUMP))
  if self.on_ground then
    self:run(direction)
  elseif direction ~= 0 then
    self:steer(direction)
  end

  -- The step's contacts find the ground again.
  self.on_ground = false
  self.last_y = self.body:getY()
end

function Character:jump(is_held, was_held)
  local _, velocity_y = self:velocity()
  local mass = self.body:getMass()
  if is_held and not was_held and self.on_ground then
    self.body:applyLinearImpulse(0, mass * (-JUMP_SPEED - velocity_y))
    self.is_jumping = true
    self.on_ground = false
  elseif self.is_jumping and not is_held then
    if velocity_y < -RELEASED_JUMP_SPEED then
      self.body:applyLinearImpulse(0, mass * (-RELEASED_JUMP_SPEED - velocity_y))
    end
    self.is_jumping = false
  end
end

-- Pushes along the ground, and holds the body against the pull down a slope.
function Character:run(direction)
  local along_x, along_y = -self.normal_y, self.normal_x
  local velocity_x, velocity_y = self:velocity()
  local speed = velocity_x * along_x + velocity_y * along_y
  local _, gravity = self.level.world:getGravity()
  local force = self.body:getMass() * (GROUND_RESPONSE * (direction * RUN_SPEED - speed) - gravity * along_y)
  self.body:applyForce(force * along_x, force * along_y)
end

function Character:steer(direction)
  local velocity_x = self:velocity()
  self.body:applyForce(self.body:getMass() * AIR_RESPONSE * (direction * RUN_SPEED - velocity_x), 0)
end

--- The level calls this before it solves a contact with `shape`, whose normal points at the body.
--- Returns whether the shape blocks the body.
function Character:touch(fixture, shape, normal_x, normal_y)
  local velocity_x, velocity_y = self:velocity()
  local is_leaving = velocity_x * normal_x + velocity_y * normal_y > LEAVING_SPEED
  local is_ground = fixture == self.foot and -normal_y >= MIN_GROUND_NORMAL and not is_leaving
  if shape.kind == "one_way" and not (is_ground and self.last_y <= shape.top + ONE_WAY_SLACK) then
    return false
  end
  -- Where two surfaces meet, it stands on the flatter.
  if is_ground and (not self.on_ground or normal_y < self.normal_y) then
    self.on_ground = true
    self.normal_x, self.normal_y = normal_x, normal_y
  end
  return true
end

return Character
