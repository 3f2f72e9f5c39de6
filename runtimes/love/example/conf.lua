function love.conf(config)
  local has_window = true
  for _, word in ipairs(arg) do
    if word == "--job" then has_window = false end
  end
  config.version = "11.4"
  config.window.title = "hopgraph: a pilot on Box2D"
  config.window.width, config.window.height = 960, 540
  config.window.msaa = 4
  config.modules.window, config.modules.graphics = has_window, has_window
  config.modules.mouse = has_window -- it would look for a display
  config.modules.audio, config.modules.sound, config.modules.joystick = false, false, false
end
