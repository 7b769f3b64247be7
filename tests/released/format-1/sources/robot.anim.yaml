images:
  sprites: {format: keyed, pictures: [ring.png]}
fighter:
  health: 200
  speeds: [4, 3, -12, 1]
  sounds: [7]
  animations:
    15:
      string: s0A2-zpx+4A3-nA2
      extras: [A1-A4]
      footer: A1-B4
      input: P63
      damage: 10
      category: 5
      sprites: [{picture: 0, offset: [-16, -32]}]
      hit_points: [[14, -20, 0], [15, -19, 0]]
