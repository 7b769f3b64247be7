skeletons:
  body:
    bones:
      - {name: Pelvis, id: 0, translation: [0, 1, 0]}
      - {name: LeftThigh, id: 41, parent: Pelvis, translation: [0.25, -0.5, 0]}
motions:
  kick:
    tolerance: 0
    tick_rate: 60
    tracks:
      - {name: LeftThigh, keys: [{time: 0, rotation: [0, 0, 0, 1]}, {time: 0.05, rotation: [0.6, 0, 0, 0.8]}]}
    move: {type: Kick, shortcuts: [{from_state: RunStart, blend_ticks: 4}]}
    follow_ups: [monk/toss]
    invincible: [{ticks: [0, 1]}]
    attacks:
      - {window: {ticks: [1, 3]}, bones: [LeftThigh], damage: 9, flags: High, extents: [[0, 9, 8, 10], [0.5, 8, 5, 9]]}
    events:
      - {time: 0, sound: whip}
    oni:
      flags: Attack
      impact: boot
      blurs: [{frames: [0, 1], bones: LeftThigh, lifetime: 4, alpha: 100, interval: 1}]
      body_extents: [[17, 0], [17.5, 0.5], [17, 0]]
      attack_ring: [9, 8.5, 0]
  toss:
    duration: 1
    move: {type: ThrowForwardPunch}
    throw: {distance: 12, target_type: Thrown1, offset: [1, 0, 8], angle: 3}
  tossed:
    duration: 1
    move: {type: Thrown1}
movesets:
  novice:
    moves: [toss, tossed]
  master:
    parent: novice
    moves: [{motion: kick, weight: 30}]
