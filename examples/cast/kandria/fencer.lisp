;; Combat data for the sheet in fencer.json, which gives the animations, their pictures and their durations.
(:animation-data "fencer.json"
 ;; An entry belongs to the tag of its name: LIGHT-ATTACK to "Light Attack". It owns the records of :frames from
 ;; :start up to, but not including, :end. If :next names the entry itself, it loops to the sheet's frame :loop-to.
 :animations
 ((STAND        :start 0 :end 2 :loop-to 0 :next STAND)
  (LIGHT-ATTACK :start 2 :end 5 :loop-to 2 :next STAND :cooldown 0.2)
  (LIGHT-HIT    :start 5 :end 6 :loop-to 5 :next STAND))
 ;; The bits of :flags, from the right: interruptable, invincible, cancelable, clears the victim's iframes.
 :frames
 (;; STAND. The multiplier scales the velocity on every step, so the fencer slides to a halt.
  (:flags #b0101 :multiplier (0.8 1))
  (:flags #b0101 :multiplier (0.8 1))
  ;; LIGHT-ATTACK. The :hurtbox deals the damage: centre and half-sizes in pixels, from the body's centre, y up.
  (:flags #b0001 :acceleration (4 0))
  (:flags #b1000 :damage 5 :stun-time 0.2 :knockback (2 1) :hurtbox (5 0.5 3 1) :effect SLASH)
  (:flags #b0101 :multiplier (0.5 1))
  ;; LIGHT-HIT
  (:flags #b0010)))
