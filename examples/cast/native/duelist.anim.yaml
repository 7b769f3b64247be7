# yaml-language-server: $schema=../../../configs/anim.schema.json
# A 2D fighter in animc's own format. Its assets are native/duelist/guard, native/duelist/lunge and so on.
# Rectangles are [x, y, width, height] in the engine's own texture; `image: duelist.png` would pack the pixels too.
clips:
  # Without `next` or `repeat`, a clip loops.
  guard:
    direction: pingpong
    frames:
      - {duration_ms: 200, rect: [0, 0, 32, 48], cancelable: true}
      - {duration_ms: 120, rect: [32, 0, 32, 48], cancelable: true}
      - {duration_ms: 200, rect: [64, 0, 32, 48], cancelable: true}

  lunge:
    next: guard
    cooldown: 0.5
    frames:
      - {duration_ms: 100, rect: [0, 48, 32, 48]}
      # An anchor names a frame, and `<<` starts another from it.
      - &thrust
        duration_ms: 50
        rect: [32, 48, 48, 48]
        hitbox: [30, 4, 12, 3] # centre and half-size
        damage: 12
        stun_time: 0.25
        knockback: [3, 0.5]
        velocity: [2, 0]
        interruptable: false
      - {<<: *thrust, rect: [80, 48, 48, 48], damage: 6, velocity: [1, 0]}
      - {duration_ms: 180, rect: [128, 48, 32, 48], cancelable: true}

  backstep:
    next: guard
    frames:
      - {duration_ms: 120, rect: [0, 96, 32, 48], velocity: [-3, 0], invincible: true, effect: dust}
      - {duration_ms: 160, rect: [32, 96, 32, 48], velocity: [-1, 0]}
