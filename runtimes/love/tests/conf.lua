function love.conf(config)
  for _, name in ipairs({ "window", "graphics", "mouse", "audio", "sound", "joystick" }) do
    config.modules[name] = false
  end
end
