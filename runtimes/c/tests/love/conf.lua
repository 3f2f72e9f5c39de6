function love.conf(config)
  config.modules.window, config.modules.graphics = false, false
  config.modules.audio, config.modules.sound, config.modules.joystick = false, false, false
end
