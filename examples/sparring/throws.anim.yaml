# A unit is two pixels. The victim's one track carries its sprite: +Z is where it faces, and it turns about X.
motions:
  grab:
    duration: 0.8
    move: {type: ThrowForwardPunch}
    throw: {offset: [0, 0, 11], angle: 3.14159, distance: 14, target_type: Thrown1}
    attacks:
      - {window: [0, 0.1], damage: 20}

  over_the_head:
    move: {type: Thrown1}
    events:
      - {time: 0.7, effect: slam}
    tracks:
      - name: body
        keys:
          - {time: 0, translation: [0, 0, 0], rotation: [0, 0, 0, 1]}
          - {time: 0.15, translation: [0, 2, 1], rotation: [0.1305, 0, 0, 0.9914]}
          - {time: 0.3, translation: [0, 19, 9], rotation: [0.7071, 0, 0, 0.7071]}
          - {time: 0.5, translation: [0, 17, 26], rotation: [1, 0, 0, 0]}
          - {time: 0.7, translation: [0, -9, 40], rotation: [0.7071, 0, 0, -0.7071]}

  hurled_away:
    move: {type: Thrown1}
    events:
      - {time: 0.7, effect: slam}
    tracks:
      - name: body
        keys:
          - {time: 0, translation: [0, 0, 0], rotation: [0, 0, 0, 1]}
          - {time: 0.15, translation: [0, 2, 1], rotation: [0, 0, 0, 1]}
          - {time: 0.35, translation: [0, 20, -4], rotation: [-0.2588, 0, 0, 0.9659]}
          - {time: 0.5, translation: [0, 15, -18], rotation: [-0.5, 0, 0, 0.866]}
          - {time: 0.7, translation: [0, -9, -34], rotation: [-0.7071, 0, 0, 0.7071]}

movesets:
  moves:
    moves:
      - grab
      - {motion: over_the_head, weight: 3}
      - {motion: hurled_away, weight: 1}
