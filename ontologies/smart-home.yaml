name: smart home
slots:
  device: [light, thermostat, television, air conditioner, fan, blinds, door lock, speaker,
           washing machine, vacuum cleaner]
  room: [living room, kitchen, bedroom, bathroom, garage, basement, hallway, garden]
  power: [on, off]
  change: [increase, decrease]
  level: [low, medium, high, maximum]
  colour: [red, green, blue, yellow, purple, grey, warm white]
  mode:
    description: what the thermostat does
    values: [heat, cool, automatic, eco]
