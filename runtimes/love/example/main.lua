-- A game whose bodies are Box2D's. The enemy has the player's controller, and a pilot presses its buttons.
--   love runtimes/love/example [--library FILE] [--trace FILE] [--job FILE]
local FOLDER = love.filesystem.getSource()
-- A game of your own would have hopgraph.lua beside its main.lua.
package.path = FOLDER .. "/../?.lua;" .. package.path

local Game = require("game")
local draw = require("draw")
local hopgraph = require("hopgraph")
local run_job = require("job")

local LIBRARY_NAMES = { Windows = "hopgraph_c.dll", ["OS X"] = "libhopgraph_c.dylib" }
local BAD_INPUT = 2 -- an exit status

local game

local function read_options(arguments)
  local library = LIBRARY_NAMES[love.system.getOS()] or "libhopgraph_c.so"
  local options = { library = FOLDER .. "/../../../target/release/" .. library, trace = "trace.csv" }
  for index = 1, #arguments, 2 do
    local flag, file = arguments[index], arguments[index + 1]
    if flag ~= "--library" and flag ~= "--trace" and flag ~= "--job" then
      error(flag .. " is not an option: use --library, --trace or --job", 0)
    end
    options[flag:sub(3)] = file or error(flag .. " needs a file", 0)
  end
  return options
end

local function start(arguments)
  local options = read_options(arguments)
  if options.job then
    run_job(options.job, options.library)
    love.event.quit()
  else
    hopgraph.load_library(options.library)
    game = Game.new(assert(love.filesystem.read("level.json")), options.trace)
  end
end

function love.load(arguments)
  local started, message = pcall(start, arguments)
  if not started then
    io.stderr:write("error: ", message, "\n")
    love.event.quit(BAD_INPUT)
  end
end

function love.update(seconds)
  game:update(seconds)
end

function love.keypressed(key)
  if key == "escape" then love.event.quit() end
  if game then game:press(key) end
end

function love.draw()
  draw(game)
end

function love.quit()
  if game then game.trace:close() end
end
