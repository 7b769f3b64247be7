# Every diagnostic that animc can give. `level` is the default. A `fixed` rule marks input that cannot be compiled, so
# no project can lower it. The rest is what `animc explain` and docs/rules.md show.

# Any source
malformed:
  level: error
  fixed: true
  summary: The file does not follow its format
  reason: It is damaged, cut short or mistyped, so what it means cannot be known.
  bad: "A2-B2"
  good: "jab: A2-B2"
irregular:
  level: warning
  summary: The file bends its format, but its meaning is clear
  reason: animc reads it as intended. Another tool may refuse it.
  bad: "<Flags>Atomic, NoTurn</Flags>"
  good: "<Flags>Atomic NoTurn</Flags>"
unsupported:
  level: error
  fixed: true
  summary: The file uses a form that animc does not read
  reason: The form is recognised, and leaving it out would give a pack that lacks part of the source.
  bad: "(:source #.(find-sheet))"
  good: '(:source "hero.json")'
over-limit:
  level: error
  fixed: true
  summary: The input is past a stated limit
  reason: Limits lie far above real use, and keep a damaged file from taking all memory. docs/limits.md lists them.
  bad: an atlas of 40000 x 40000 pixels
  good: an atlas of 8192 x 8192 pixels
not-a-source:
  level: error
  fixed: true
  summary: A file that was named is not animation data
  reason: A search of a folder passes over such files, but one that was asked for by name must compile.
  bad: animc check package.json
  good: animc check hero.json
skipped-file:
  level: warning
  summary: A file with a source's extension gives no source
  reason: The pack lacks it. A file may belong to another program, or be damaged at its very start.
  bad: a Manhunt .ifp in a folder of GTA animations
  good: "exclude: [manhunt/**]"
lfs-pointer:
  level: error
  fixed: true
  summary: A Git LFS pointer stands in place of the file
  reason: The checkout holds a few lines of text where the data should be.
  bad: git clone, without Git LFS installed
  good: git lfs install && git lfs pull
missing-file:
  level: error
  fixed: true
  summary: A file that the source needs cannot be read
  reason: The asset would lack its frames, its pixels or its keys.
  bad: '(:source "hreo.json")'
  good: '(:source "hero.json")'
outside-project:
  level: error
  fixed: true
  summary: A source refers to a file outside the project
  reason: A downloaded mod must not be able to copy your other files into a pack. The manifest's `allow` adds folders.
  bad: '(:source "/home/me/private.json")'
  good: '(:source "../art/hero.json")'
duplicate-asset:
  level: error
  fixed: true
  summary: Two sources claim one name
  reason: An engine finds assets by name, so one of the two could never be reached.
  bad: a/TRAMkick.xml and b/TRAMkick.oni
  good: a/TRAMkick.xml and b/TRAMkick_heavy.oni
repeated-name:
  level: warning
  summary: A name is used twice in one source
  reason: The first keeps the name, and later ones get ~2, ~3 and so on.
  bad: "jab: A2\njab: B2"
  good: "jab: A2\ncross: B2"
unknown-reference:
  level: error
  fixed: true
  summary: A name refers to nothing
  reason: The animation, bone or moveset that should follow, hit or be inherited does not exist.
  bad: "(JAB :next STNAD)"
  good: "(JAB :next STAND)"
invalid-manifest:
  level: error
  fixed: true
  summary: The manifest has an unknown key or a wrong value
  reason: A misspelt setting would otherwise be ignored, and the pack built in a way that you did not ask for.
  bad: "source: [moves]"
  good: "sources: [moves]"
unknown-rule:
  level: warning
  summary: An `allow` comment names a rule that does not exist
  reason: The comment allows nothing. To give a reason after the rules, put it in parentheses.
  bad: "jab: zcA2 # animc: allow omf-ignored-tags"
  good: "jab: zcA2 # animc: allow omf-ignored-tag (as shipped)"
over-budget:
  level: error
  summary: The pack is larger than the manifest's `budget`
  reason: The budget catches a pack that has grown by accident. The previous pack stays in place.
  bad: "budget: 2 MB, and a pack of 2.4 MB"
  good: "budget: 3 MB, and a pack of 2.4 MB"
depfile-name:
  level: warning
  summary: An input's name cannot be written in a depfile
  reason: >-
    Make, CMake or Ninja misread such characters as the colon, the semicolon, the equals sign and brackets. So that no
    change is missed, the depfile makes the rule run on every build, and animc's cache decides.
  bad: moves/jab=fast.omf
  good: moves/jab-fast.omf

# One Must Fall
omf-ignored-tag:
  level: warning
  summary: Letters that are no tag are ignored
  reason: >-
    The game skips a c, o, p or z that starts no tag, and animc drops it too. The best known case is zc, a slip for zp:
    the frame is not immune to projectiles as it was meant to be. animc changes it only if you ask, with `omf.map` in
    the manifest or `--also-fix omf-ignored-tag`, because that changes the fight.
  bad: "jab: x+4zcA2"
  good: "jab: x+4zpA2"
omf-lost-frame:
  level: warning
  summary: A frame or its tags never play
  reason: >-
    At a character that it cannot read, the game drops the tags before it and everything up to the next dash. It also
    skips one character after each frame, whatever that is. animc does the same.
  bad: "jab: A2-ujf2B3-C4"
  good: "jab: A2-jf2uB3-C4"
omf-stray-text:
  level: warning
  summary: Characters between frames mean nothing
  reason: The game skips them and no frame is lost, but they often mark a slip.
  bad: "jab: A2--B3"
  good: "jab: A2-B3"
omf-omitted-value:
  level: warning
  summary: A tag that takes a value has none
  reason: The value is 0, except that a bare x or y is 100. Often a digit was lost, or two tags ran together.
  bad: "jab: sA2"
  good: "jab: s0A2"
omf-number-overflow:
  level: warning
  summary: A number does not fit in 16 bits
  reason: The game stops at -32768 or 32767, and so does animc.
  bad: "wait: A99999"
  good: "wait: A30000-A30000"
omf-negative-duration:
  level: error
  fixed: true
  summary: A frame lasts less than no time
  reason: The dash after the sprite letter is read as a sign, so a duration is probably missing.
  bad: "jab: A-5-B2"
  good: "jab: A5-B2"
omf-no-frames:
  level: error
  summary: A string has no tick to play
  reason: The animation would end before it is drawn.
  bad: "jab: A0-B0"
  good: "jab: A2-B2"
omf-zero-tick-tags:
  level: note
  summary: A frame of no ticks has tags
  reason: Such a frame is never current, so its sounds and other tags never fire.
  bad: "jab: s3A0-B2"
  good: "jab: s3B2"
omf-value-range:
  level: error
  summary: A value is outside its tag's range
  reason: The game reads past a table, wraps around or stops. docs/omf-tags.md has the ranges.
  bad: "jab: s30A2"
  good: "jab: s29A2"
omf-value-excess:
  level: warning
  summary: A value is outside its tag's range, in a way that the game survives
  reason: A palette level above 64 and a volume above 100 are held at full strength, and mp keeps only its low byte.
  bad: "flash: bpp100A2"
  good: "flash: bpp64A2"
omf-repeated-tag:
  level: warning
  summary: A frame has the same tag twice
  reason: Only the last one counts.
  bad: "jab: s1s2A2"
  good: "jab: s2A2"
omf-opposite-moves:
  level: warning
  summary: A frame moves both ways along one axis
  reason: They do not add up. The minus wins.
  bad: "jab: x+4x-1A2"
  good: "jab: x+3A2"
omf-orphan-option:
  level: warning
  summary: A tag modifies another that the frame lacks
  reason: A volume with no sound, or a place with nothing to spawn, does nothing.
  bad: "jab: l50A2"
  good: "jab: s3l50A2"
omf-palette-order:
  level: warning
  summary: bpb comes before bpp
  reason: OpenOMF fades from bpb to bpp in either order. By the wiki the later bpp overwrites bpb, and nothing fades.
  bad: "flash: bpb0bpp32A8"
  good: "flash: bpp32bpb0A8"
omf-jump-outside:
  level: error
  summary: d jumps to a tick that the string does not have
  reason: The animation ends where it was meant to loop.
  bad: "idle: A2-d9B2"
  good: "idle: A2-d1B2"
omf-hit-order:
  level: error
  summary: A q is lower than an earlier one
  reason: Only a higher q lets a move land again, so this hit is lost once the earlier one lands.
  bad: "flurry: q3A2-q2B2"
  good: "flurry: q2A2-q3B2"
omf-hit-repeated:
  level: note
  summary: A q repeats the one before
  reason: It allows no further hit.
  bad: "flurry: q2A2-q2B2"
  good: "flurry: q2A2-q3B2"
omf-lockout-without-target:
  level: error
  summary: mu or mo has no mm before it
  reason: They act on the animation that an earlier mm in the same frame selects.
  bad: "cast: mu25A2"
  good: "cast: mm16mu25A2"
omf-unused-selection:
  level: warning
  summary: mm selects an animation that nothing uses
  reason: Without a mu or mo after it, it does nothing.
  bad: "cast: mm16A2"
  good: "cast: mm16mu25A2"
omf-missing-animation:
  level: error
  summary: A tag or field names an animation that the file lacks
  reason: The game would spawn, switch to or chain into nothing, and may crash.
  bad: m44A2 in a fighter with no animation 44
  good: m43A2 in a fighter with animation 43
omf-missing-sprite:
  level: warning
  summary: A frame shows a sprite that its animation lacks
  reason: Nothing is drawn. Z is the usual way to say that on purpose.
  bad: A2-D2 in an animation of three sprites
  good: A2-Z2 in an animation of three sprites
omf-footer-sprite:
  level: error
  summary: A footer shows a sprite that victims lack
  reason: A footer plays on the victim's damage animation, which has the sprites A to X.
  bad: A2-Y2 as a footer
  good: A2-X2 as a footer
omf-stray-hit-point:
  level: error
  summary: A hit point belongs to a sprite that does not exist
  reason: It can never hit.
  bad: a point on sprite 5 in an animation of three sprites
  good: a point on sprite 2 in an animation of three sprites
omf-empty-sound:
  level: warning
  summary: s plays a slot of the sound table that is empty
  reason: Nothing is heard.
  bad: s7A2 where slot 7 holds 0
  good: s6A2 where slot 6 holds a sample

# Oni
oni-frame-count:
  level: error
  fixed: true
  summary: Per-frame data does not match the number of frames
  reason: >-
    The velocities give the frame count. Heights, positions and each bone's keys must agree with it, and a bone's last
    key must last 1 frame, or the game reads past the data.
  bad: three Velocity and two Height elements
  good: three Velocity and three Height elements
oni-bone-count:
  level: warning
  summary: An animation does not have 19 bones
  reason: Every character of the game has 19, and their order gives their meaning.
  bad: 18 Bone elements
  good: 19 Bone elements
oni-extent-count:
  level: warning
  summary: An attack lacks one extent for each of its frames
  reason: The game aims by the extents, and would read those of another attack. The pack keeps those given.
  bad: Start 10, End 14 and four Extent elements
  good: Start 10, End 14 and five Extent elements
outside-animation:
  level: warning
  summary: An event or window lies outside the animation
  reason: What starts after the last frame, or ends before it starts, never happens. animc leaves it out.
  bad: a sound at frame 3 of three frames
  good: a sound at frame 2 of three frames
oni-missing-animation:
  level: warning
  summary: A collection lists an animation that is not among the sources
  reason: The game drops the entry, and so does animc. The game's own collections have such entries.
  bad: "<Animation>TRAMkcik</Animation>"
  good: "<Animation>TRAMkick</Animation>"
oni-missing-parent:
  level: warning
  summary: A collection's parent is not among the sources
  reason: It inherits nothing, and its throws cannot be checked against its ancestors'.
  bad: animc check TRACchild.xml
  good: animc check TRACchild.xml TRACbase.xml
oni-level-copy:
  level: warning
  summary: Two level files hold different instances of one name
  reason: The game uses the one that it loads first, and animc keeps that of the lowest level.
  bad: TRAMkick edited in level3_Final.dat, and also in level0_Final.dat
  good: TRAMkick edited in level0_Final.dat
oni-body-parent:
  level: warning
  summary: A bone's parent disagrees with the child and sibling links
  reason: The game builds the body from the links alone, and so does animc.
  bad: bone 18 is the child of 17 and has Parent 16
  good: bone 18 is the child of 17 and has Parent 17
cycle:
  level: error
  fixed: true
  summary: Something is its own ancestor
  reason: A lookup through such a chain of movesets or bones never ends.
  bad: TRACa has the parent TRACb, and TRACb the parent TRACa
  good: TRACa has the parent TRACb, and TRACb none
throw-shadowed:
  level: warning
  summary: An ancestor's throw plays beyond the reach of its child's
  reason: >-
    A child's throw hides its ancestors' only as far as its own distance. From there to an ancestor's distance, that
    ancestor's throw plays instead. Raise the child's distance, by hand, with `--also-fix throw-shadowed` or in the
    pack alone with `--throws raise`. All three let the child throw from further away.
  bad: the child reaches 9, and its parent 12
  good: both reach 12
throw-raised:
  level: note
  summary: A throw's reach was raised to its ancestors'
  reason: The build was asked to close such bands, so the pack answers otherwise than the game would.
  bad: the child reaches 9, and its parent 12
  good: both reach 12
throw-mismatched-pair:
  level: warning
  summary: An ancestor's throw plays against its child's victim animation
  reason: >-
    The victim's animation is looked up from the child, whichever throw won. In a shadowed band the two halves of the
    throw then come from different characters, and do not line up.
  bad: both throws use Thrown1, the child has its own Thrown1, and the parent reaches further
  good: the child's throw and victim animation use Thrown2
throw-lacks-combat:
  level: warning
  summary: A throw without the Combat variant loses to another
  reason: The more specific variant wins at any distance, so raising the distance does not help.
  bad: "<Varient />"
  good: "<Varient>Combat</Varient>"
throw-no-victim:
  level: warning
  summary: A throw has no victim animation for some victims
  reason: It is passed over for them at any distance, and an ancestor's throw plays if there is one.
  bad: TargetType Thrown2, and no animation of type Thrown2 in the collection
  good: TargetType Thrown2, and an animation of that type from the state Anything
throw-beyond-range:
  level: warning
  summary: A throw's distance is above 24
  reason: The game looks for victims within 24 units only.
  bad: "<Distance>30</Distance>"
  good: "<Distance>24</Distance>"
throw-negative-distance:
  level: warning
  summary: A throw's distance is negative
  reason: The game squares it, so it reaches as far as the positive value.
  bad: "<Distance>-12</Distance>"
  good: "<Distance>12</Distance>"
throw-angle-in-degrees:
  level: warning
  summary: A throw's angle is more than a full turn
  reason: This angle is in radians, unlike the others in the file. The victim would face an arbitrary way.
  bad: "<Angle>180</Angle>"
  good: "<Angle>3.1415927</Angle>"
throw-without-record:
  level: warning
  summary: A throw has no ThrowSource data
  reason: The game reads a distance and a victim type that are not there. In the pack it is never chosen as a throw.
  bad: Type ThrowForwardPunch with an empty ThrowSource
  good: Type ThrowForwardPunch with a filled ThrowSource

# RenderWare
rw-flag-underflow:
  level: error
  summary: Node flags pop more parents than were pushed
  reason: The game would read before the start of its matrix stack. If allowed, the bones after it become roots.
  bad: the flags 1, 1, 1
  good: the flags 0, 3, 1
rw-second-root:
  level: warning
  summary: Node flags give a hierarchy a second root
  reason: The bones under it do not follow the first root.
  bad: the flags 3, 1
  good: the flags 0, 1
rw-parent-mismatch:
  level: warning
  summary: Node flags and frames give a bone different parents
  reason: A skinned model follows the flags, and any other the frames. Editors often show the other one.
  bad: a thigh under Pelvis by its flags, and under Spine by its frame
  good: a thigh under Pelvis by both
rw-duplicate-id:
  level: warning
  summary: Two bones of a hierarchy have one id
  reason: Tracks bind by id, so only one of them can be animated.
  bad: the ids 0, 1, 1
  good: the ids 0, 1, 2
rw-node-without-frame:
  level: warning
  summary: A node's id belongs to no frame
  reason: The bone has no name, and no rest pose unless a skin gives one.
  bad: a node with id 7, and frames with the ids 0 and 1
  good: a node with id 1, and frames with the ids 0 and 1
rw-skin-mismatch:
  level: warning
  summary: A skin does not fit its hierarchy
  reason: Its bone count differs or a matrix cannot be inverted, so the rest pose is taken from the frames.
  bad: a skin of 31 bones on 32 nodes
  good: a skin of 32 bones on 32 nodes
repaired-keys:
  level: warning
  summary: Keys were repaired
  reason: >-
    A negative time becomes 0, a time that steps back becomes that of the key before, and a rotation whose length is
    off by more than 1% is normalised like all others.
  bad: keys at 0, 0.5 and 0.49 seconds
  good: keys at 0, 0.49 and 0.5 seconds
unbound-track:
  level: warning
  summary: A track drives no bone of its skeleton
  reason: The track is kept, but a pose leaves it out. The skeleton may be the wrong one, or a bone was renamed.
  bad: a track named `Head1` and a bone named `Head`
  good: a track and a bone named `Head`
ambiguous-skeleton:
  level: warning
  summary: Several models could hold a motion's skeleton
  reason: The motion gets none, so an engine must bind its tracks itself, and it takes more room.
  bad: moves.ifp beside cop.dff and medic.dff
  good: "motion: {skeleton: cop.dff}"
doubly-bound-track:
  level: warning
  summary: Two tracks drive one bone
  reason: The later one wins, as in the games, and the earlier has no effect on a pose.
  bad: a track with the id 5 and another named `Head`
  good: one track for the head
ignored-channel:
  level: note
  summary: A channel animates something other than a bone, or another channel replaces it
  reason: A pack holds no meshes or materials, so the channel is left out.
  bad: '"target": {"node": 2, "path": "weights"}'
  good: '"target": {"node": 2, "path": "rotation"}'
tolerance-missed:
  level: warning
  summary: A motion cannot be held within its tolerance
  reason: >-
    A pose is made of 32-bit floats, which keep about seven digits. The units may be wrong, or the motion lies far from
    the origin. Tolerance 0 keeps all that the source has and promises no distance.
  bad: "tolerance: 0.00001 mm"
  good: "tolerance: 0"

# Aseprite and Kandria
sheet-frame-outside:
  level: error
  summary: A frame's rectangle lies outside the atlas
  reason: An engine would read pixels that are not there.
  bad: '"frame": {"x": 60, "y": 0, "w": 16, "h": 16} in an atlas 64 wide'
  good: '"frame": {"x": 48, "y": 0, "w": 16, "h": 16} in an atlas 64 wide'
sheet-duration:
  level: error
  fixed: true
  summary: A frame lasts no time
  reason: It could never be seen, and a loop of such frames would never advance.
  bad: '"duration": 0'
  good: '"duration": 10'
sheet-tag-range:
  level: error
  fixed: true
  summary: A tag's range lies outside the frames
  reason: Aseprite numbers tags by the source's timeline, so an export that leaves frames out no longer matches them.
  bad: aseprite --ignore-empty --list-tags
  good: aseprite --list-tags
sheet-mixed:
  level: error
  summary: A sheet holds several sprites or layers, and its tags cannot be told apart
  reason: Each sprite's tags count from 0, so all would play the first sprite's frames.
  bad: aseprite a.ase b.ase --list-tags
  good: aseprite a.ase b.ase --list-tags --filename-format '{title}_{tag}:{tagframe}' --tagname-format '{title}_{tag}'
sheet-image-size:
  level: warning
  summary: The atlas is not the size that its JSON gives
  reason: The two were probably not exported together, and frames may show the wrong pixels.
  bad: a PNG of 128 x 64 beside a JSON that says 64 x 64
  good: both from one export
sheet-no-image:
  level: warning
  summary: A sheet names no atlas, and none lies beside it
  reason: Its clips have rectangles but no pixels.
  bad: aseprite --data hero.json
  good: aseprite --data hero.json --sheet hero.png
ase-stale-export:
  level: warning
  summary: An export no longer matches the Aseprite file beside it
  reason: The export is what gets compiled, so the last edits are not in the pack.
  bad: hero.ase with 12 frames beside hero.json with 10
  good: export again, or delete the export
kandria-missing-palette:
  level: warning
  summary: The :palette file cannot be read
  reason: The sprite builds without its alternative colours.
  bad: ':palette "hero-pallete.png"'
  good: ':palette "hero-palette.png"'
kandria-entry-without-tag:
  level: error
  summary: An entry has no tag in the sheet
  reason: The sheet decides which animations exist, so the entry and its combat data are dropped.
  bad: (LIGHT-ATACK ...) beside the tag "Light Attack"
  good: (LIGHT-ATTACK ...) beside the tag "Light Attack"
kandria-tag-without-entry:
  level: note
  summary: A tag has no entry, although others do
  reason: It loops from its first frame, and has no combat data of its own.
  bad: the tag "Taunt" and no (TAUNT ...)
  good: the tag "Taunt" and (TAUNT :next STAND)
kandria-duplicate-entry:
  level: error
  summary: Two entries have one name
  reason: The later one overwrites the earlier.
  bad: "(JAB :next STAND) (JAB :next JAB)"
  good: "(JAB :next STAND)"
kandria-range:
  level: error
  fixed: true
  summary: An entry's :start and :end do not lie within :frames
  reason: The game fails to load such a file.
  bad: (JAB :start 4 :end 9) with 8 frames
  good: (JAB :start 4 :end 8) with 8 frames
kandria-length-drift:
  level: warning
  summary: A tag's length differs from its entry's
  reason: >-
    The art changed after the combat data was saved. Added frames get defaults and surplus data is dropped, so hits
    may fall on the wrong pictures.
  bad: (JAB :start 4 :end 8) beside a tag of 5 frames
  good: (JAB :start 4 :end 9) beside a tag of 5 frames
kandria-frame-count:
  level: warning
  summary: ":frames does not have one record for each frame of the sheet"
  reason: Without :start and :end, records go to frames by position, so an inserted frame shifts all later data.
  bad: 40 records and 41 frames
  good: 41 records and 41 frames
kandria-stale-count:
  level: note
  summary: The sheet's frame count changed since the combat data was saved
  reason: ":start and :end realign the data, so this matters only where a tag's own length changed."
  bad: 40 records and 41 frames
  good: 41 records and 41 frames
kandria-loop-outside:
  level: warning
  summary: A looping animation's :loop-to is not one of its frames
  reason: It counts from the start of the sheet. The game shows a foreign frame; the pack loops to the first frame.
  bad: (RUN :start 8 :end 16 :loop-to 16 :next RUN)
  good: (RUN :start 8 :end 16 :loop-to 8 :next RUN)
kandria-loop-drift:
  level: warning
  summary: A tag has moved, and its loop point has not
  reason: The animation now loops to another of its frames than it did.
  bad: (RUN :start 8 :end 16 :loop-to 10 :next RUN) beside a tag that starts at 9
  good: (RUN :start 9 :end 17 :loop-to 11 :next RUN) beside that tag
kandria-direction-ignored:
  level: note
  summary: A tag is not played forward in Aseprite
  reason: Kandria plays every tag forward, and so does a clip that is built from a .lisp.
  bad: '"direction": "pingpong"'
  good: '"direction": "forward"'
kandria-square-hitbox:
  level: warning
  summary: A box is square
  reason: Kandria takes a box with equal half-sizes for empty, so it never hits. The pack plays it the same way.
  bad: ":hurtbox (12 0 8 8)"
  good: ":hurtbox (12 0 8 8.01)"
kandria-short-frame:
  level: note
  summary: A frame is shorter than Kandria's step of 10 ms
  reason: The game advances at most one frame a step, so it shows the frame for longer than the pack does.
  bad: '"duration": 5'
  good: '"duration": 10'
combat-negative-size:
  level: error
  summary: A box has a negative half-size
  reason: It can never overlap anything.
  bad: ":hurtbox (12 0 -8 4)"
  good: ":hurtbox (-12 0 8 4)"
combat-unknown-flags:
  level: error
  summary: A frame's :flags has more than four bits
  reason: "Only four have a meaning. A decimal 101 is often a #b101 that lost its prefix."
  bad: ":flags 101"
  good: ":flags #b0101"
combat-negative-damage:
  level: warning
  summary: A frame's damage is negative
  reason: The value is kept, so the hit heals.
  bad: ":damage -1"
  good: ":damage 1"
combat-damage-without-box:
  level: warning
  summary: A frame has damage but no box to deal it
  reason: It can never hit.
  bad: ":damage 5 :hurtbox (0 0 0 0)"
  good: ":damage 5 :hurtbox (12 0 8 4)"
combat-box-without-damage:
  level: note
  summary: A frame's box deals no damage
  reason: It still stuns and pushes, and gives the victim a grace period that can swallow the real hit.
  bad: ":damage 0 :hurtbox (12 0 8 4)"
  good: ":damage 5 :hurtbox (12 0 8 4)"
combat-stun-without-box:
  level: note
  summary: A frame has stun or knockback but no box
  reason: Neither can ever apply.
  bad: ":stun-time 0.2 :hurtbox (0 0 0 0)"
  good: ":stun-time 0.2 :hurtbox (12 0 8 4)"
combat-long-stun:
  level: warning
  summary: A native frame stuns for more than 10 seconds
  reason: "`stun_time` is in seconds, although it stands beside `duration_ms`."
  bad: "{duration_ms: 80, stun_time: 200}"
  good: "{duration_ms: 80, stun_time: 0.2}"
combat-multiplier:
  level: note
  summary: A multiplier is outside 0 to 1
  reason: It applies on every step, so the speed grows without bound or keeps changing sign.
  bad: ":multiplier (1.5 1)"
  good: ":multiplier (0.9 1)"
combat-unknown-effect:
  level: error
  summary: An effect is not among the manifest's `effects`
  reason: The game raises an error when it reaches the frame. Without that list, effects are not checked.
  bad: ":effect SLSAH"
  good: ":effect SLASH"
