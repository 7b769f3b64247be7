# Boxes are [x, y, half width, half height] in pixels from the fighter's centre, y up, facing right.
# Velocities are pixels per step. draw_atlas.py draws one row of 80 x 80 cells for each clip.
image: atlas.png

clips:
  idle:
    direction: pingpong
    frames:
      - {duration_ms: 220, rect: [0, 0, 80, 80], cancelable: true, multiplier: [0, 1]}
      - {duration_ms: 120, rect: [80, 0, 80, 80], cancelable: true, multiplier: [0, 1]}
      - {duration_ms: 220, rect: [160, 0, 80, 80], cancelable: true, multiplier: [0, 1]}
  walk:
    frames:
      - {duration_ms: 100, rect: [0, 80, 80, 80], cancelable: true, multiplier: [0, 1], velocity: [1.25, 0]}
      - {duration_ms: 100, rect: [80, 80, 80, 80], cancelable: true, multiplier: [0, 1], velocity: [1.25, 0]}
      - {duration_ms: 100, rect: [160, 80, 80, 80], cancelable: true, multiplier: [0, 1], velocity: [1.25, 0]}
      - {duration_ms: 100, rect: [240, 80, 80, 80], cancelable: true, multiplier: [0, 1], velocity: [1.25, 0]}
  retreat:
    direction: reverse
    frames:
      - {duration_ms: 120, rect: [0, 80, 80, 80], cancelable: true, multiplier: [0, 1], velocity: [-1, 0]}
      - {duration_ms: 120, rect: [80, 80, 80, 80], cancelable: true, multiplier: [0, 1], velocity: [-1, 0]}
      - {duration_ms: 120, rect: [160, 80, 80, 80], cancelable: true, multiplier: [0, 1], velocity: [-1, 0]}
      - {duration_ms: 120, rect: [240, 80, 80, 80], cancelable: true, multiplier: [0, 1], velocity: [-1, 0]}

  jab:
    next: idle
    frames:
      - {duration_ms: 50, rect: [0, 160, 80, 80]}
      - {duration_ms: 100, rect: [80, 160, 80, 80], hitbox: [24, 12, 9, 5], damage: 5, stun_time: 0.35,
         knockback: [0.5, 0]}
      - {duration_ms: 150, rect: [160, 160, 80, 80], cancelable: true}
  cross:
    next: idle
    frames:
      - {duration_ms: 100, rect: [0, 240, 80, 80], velocity: [0.5, 0]}
      - {duration_ms: 100, rect: [80, 240, 80, 80], hitbox: [26, 10, 10, 6], damage: 8, stun_time: 0.45,
         knockback: [1, 0]}
      - {duration_ms: 200, rect: [160, 240, 80, 80], cancelable: true}
  kick:
    next: idle
    frames:
      - {duration_ms: 100, rect: [0, 320, 80, 80], velocity: [0.5, 0]}
      - {duration_ms: 50, rect: [80, 320, 80, 80], interruptable: false}
      - {duration_ms: 150, rect: [160, 320, 80, 80], interruptable: false, hitbox: [24, 13, 12, 8], damage: 14,
         stun_time: 0.5, knockback: [4, 0]}
      - {duration_ms: 200, rect: [240, 320, 80, 80]}
  heave:
    next: idle
    frames:
      - {duration_ms: 150, rect: [0, 400, 80, 80], invincible: true}
      - {duration_ms: 250, rect: [80, 400, 80, 80], invincible: true}
      - {duration_ms: 400, rect: [160, 400, 80, 80], invincible: true}

  # It holds its last frame until the game ends the stun.
  hurt:
    loop_to: 1
    frames:
      - {duration_ms: 120, rect: [0, 480, 80, 80], multiplier: [0.85, 1]}
      - {duration_ms: 100, rect: [80, 480, 80, 80], multiplier: [0.85, 1]}
  tumble:
    frames:
      - {duration_ms: 100, rect: [160, 480, 80, 80], invincible: true, multiplier: [0, 1]}
  get_up:
    next: idle
    frames:
      - {duration_ms: 400, rect: [0, 560, 80, 80], invincible: true}
      - {duration_ms: 150, rect: [80, 560, 80, 80], invincible: true}
      - {duration_ms: 150, rect: [160, 560, 80, 80], invincible: true}
  knocked_out:
    frames:
      - {duration_ms: 100, rect: [0, 560, 80, 80], invincible: true, multiplier: [0.9, 1]}

  spark:
    repeat: 1
    frames:
      - {duration_ms: 40, rect: [0, 640, 80, 80]}
      - {duration_ms: 50, rect: [80, 640, 80, 80]}
      - {duration_ms: 60, rect: [160, 640, 80, 80]}
  stage:
    frames:
      - {duration_ms: 1000, rect: [0, 720, 240, 135]}
