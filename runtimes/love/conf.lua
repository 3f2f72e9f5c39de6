function love.conf(config)
  local headless = arg[#arg] == "--trace"
  config.window.title = "hopgraph"
  config.modules.window, config.modules.graphics = not headless, not headless
  config.modules.audio, config.modules.sound, config.modules.joystick = false, false, false
end
