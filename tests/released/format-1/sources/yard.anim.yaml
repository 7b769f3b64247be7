images:
  sprites: {format: keyed, pictures: [ring.png]}
  background: {format: indexed, pictures: [ring.png], palettes: palette.png, remaps: remaps.png}
scene:
  id: 8
  animations:
    3: {string: A5-d0A5, probability: 40, sprites: [{picture: 0, offset: [0, 0]}]}
