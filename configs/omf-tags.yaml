# Every tag of a One Must Fall animation string.
#   value     it takes a number      range   the values that are valid      soft   the game survives values outside it
#   omitted   the value when none is written, if not 0                      needs  the tag that it modifies
#   names_animation   its value is an animation of the same file
aa:  {meaning: "Sets a state flag whose effect is not known"}
ab:  {meaning: "May pass through the arena's walls"}
ac:  {meaning: "Turns towards the centre of the arena"}
ad:  {meaning: "Turns the way the player is pressing"}
ae:  {meaning: "No known effect"}
af:  {meaning: "Freezes the opponent"}
ag:  {meaning: "Keeps the opponent from being crossed up"}
ai:  {meaning: "Sets a state flag whose effect is not known"}
al:  {meaning: "No known effect"}
am:  {meaning: "With e and bm, says where the walk ends"}
ao:  {meaning: "No known effect"}
ar:  {meaning: "Reverses the facing"}
as:  {meaning: "Wanders like the fire pit's orb"}
at:  {meaning: "Teleports behind the opponent"}
aw:  {meaning: "Marks a frame that deals with walls"}
ax:  {meaning: "No known effect"}
b:   {meaning: "No known effect"}
b1:  {meaning: "No known effect"}
b2:  {meaning: "No known effect"}
ba:  {value: true, meaning: "Number of copies to make of a palette range"}
bb:  {value: true, meaning: "Shakes the screen up and down by this much"}
bc:  {value: true, meaning: "Length of the palette range that ba copies"}
bd:  {meaning: "Takes the palette from the animation's last sprite"}
be:  {meaning: "Holds back the end of the round"}
bf:  {value: true, range: [0, 255], meaning: "Opacity at the end of the frame"}
bg:  {meaning: "Draws additively"}
bh:  {meaning: "Sets a drawing flag whose effect is not known"}
bi:  {value: true, meaning: "Start of the palette range that ba copies"}
bj:  {value: true, names_animation: true, meaning: "Switches to this animation"}
bk:  {value: true, meaning: "No known effect"}
bl:  {value: true, meaning: "Shakes the screen sideways by this much"}
bm:  {value: true, names_animation: true, meaning: "Walks, playing this animation"}
bn:  {meaning: "Cannot be blocked"}
bo:  {value: true, meaning: "Moves the shadow by this much; 0 removes it"}
bpb: {value: true, range: [0, 64], soft: true, meaning: "Palette blend level at the start of the frame"}
bpd: {value: true, range: [0, 255], meaning: "Palette entry to blend towards"}
bpf: {meaning: "Blends the fighter's own palette entries"}
bpn: {value: true, range: [0, 256], meaning: "Number of palette entries to blend"}
bpo: {meaning: "Turns the usual palette effects off"}
bpp: {value: true, range: [0, 64], soft: true, meaning: "Palette blend level for the whole frame, or at its end with bpb"}
bps: {value: true, range: [0, 255], meaning: "First palette entry to blend"}
br:  {meaning: "Draws with a glow"}
bs:  {value: true, range: [0, 255], meaning: "Opacity at the start of the frame"}
bt:  {meaning: "Draws with a dark tint"}
bu:  {meaning: "Jumps to the middle of the arena"}
bw:  {meaning: "Turns the shadow on"}
bx:  {meaning: "No known effect"}
by:  {meaning: "Turns the shadow off"}
bz:  {meaning: "Makes the palette blend a tint that follows brightness"}
cf:  {meaning: "With bm, walks to the far corner"}
cg:  {meaning: "Keeps d from jumping while in the air"}
cl:  {meaning: "Marks frames of a scrap move"}
cp:  {meaning: "Pauses the game briefly if the hit has landed"}
cw:  {meaning: "Keeps d from jumping once at a wall"}
cx:  {value: true, meaning: "Lets the player steer sideways at this speed"}
cy:  {value: true, needs: cx, meaning: "Lets the player steer up and down at this speed"}
d:   {value: true, meaning: "After one tick, jumps to the tick after this one; a negative value counts from the end"}
e:   {meaning: "Moves to the opponent's position on every tick"}
f:   {meaning: "Flips the sprite upside down"}
g:   {meaning: "Stands on the ground, with no vertical speed"}
h:   {meaning: "Stops all motion on every tick"}
i:   {meaning: "Sets a state flag whose effect is not known"}
jf:  {meaning: "May chain to the scrap move"}
jf2: {meaning: "May chain to the destruction move"}
jg:  {meaning: "May chain to a throw"}
jh:  {meaning: "May chain to a high move"}
jj:  {meaning: "May chain to a jumping move"}
jl:  {meaning: "May chain to a low move"}
jm:  {meaning: "May chain to a middle move"}
jn:  {value: true, names_animation: true, meaning: "May chain to this animation"}
jp:  {meaning: "May chain to a projectile, by the wiki; OpenOMF does not allow it"}
jz:  {meaning: "May chain to any move, by the wiki; OpenOMF allows jumping moves only"}
k:   {value: true, meaning: "Scales the damage to this plus 10 percent; on a footer's first frame, launches the victim"}
l:   {value: true, range: [0, 100], soft: true, needs: s, meaning: "Volume of the sound"}
m:   {value: true, names_animation: true, meaning: "Spawns this animation"}
ma:  {value: true, needs: m, meaning: "Direction of the spawn's velocity"}
mc:  {meaning: "Sets a state flag whose effect is not known"}
md:  {value: true, names_animation: true, meaning: "Removes this animation"}
mg:  {value: true, needs: m, meaning: "Gravity of the spawn"}
mi:  {value: true, needs: m, meaning: "Number of spawns"}
mm:  {value: true, meaning: "Selects an animation for mu and mo; beside mrx or mry, a margin"}
mn:  {value: true, meaning: "No known effect"}
mo:  {meaning: "Sets a flag on the animation that mm selected; OpenOMF does not act on it"}
mp:  {value: true, range: [0, 255], soft: true, meaning: "Bit flags for the spawn"}
mrx: {value: true, needs: m, meaning: "Spawns at a random x from this value up"}
mry: {value: true, needs: m, meaning: "Spawns at a random y from this value up"}
ms:  {meaning: "Corrects the spawn's height for the desert arena"}
mu:  {value: true, range: [0, 1023], meaning: "Locks out the animation that mm selected for this many ticks"}
mx:  {value: true, needs: m, meaning: "The spawn's x"}
my:  {value: true, needs: m, meaning: "The spawn's y"}
"n": {meaning: "Turns the hit points off"}
ox:  {value: true, meaning: "Shifts the sprite sideways"}
oy:  {value: true, meaning: "Shifts the sprite down"}
pa:  {meaning: "Turns the fighter's colour effect on"}
pb:  {value: true, range: [0, 511], meaning: "No known effect"}
pc:  {value: true, range: [0, 511], meaning: "No known effect"}
pd:  {value: true, range: [0, 255], meaning: "Palette entry for the fighter's colour effect"}
pe:  {meaning: "Applies the colour effect to the opponent"}
ph:  {meaning: "Limits colour effects to a fighter who is being hurt; OpenOMF does not act on it"}
pp:  {value: true, meaning: "Ticks that the fighter's colour effect lasts; OpenOMF does not act on it"}
ps:  {meaning: "Refreshes the palette; OpenOMF does not act on it"}
ptd: {value: true, range: [0, 127], meaning: "A parameter of the fighter's tint effect"}
ptp: {value: true, range: [0, 127], meaning: "A parameter of the fighter's tint effect"}
ptr: {value: true, range: [0, 127], meaning: "A parameter of the fighter's tint effect"}
q:   {value: true, meaning: "Allows hit number n, so that the move can land again"}
r:   {meaning: "Flips the sprite left to right"}
s:   {value: true, range: [0, 29], meaning: "Plays the sound in this slot of the sound table"}
sa:  {meaning: "Makes the sound follow the object"}
sb:  {value: true, range: [-100, 100], needs: s, meaning: "Pan of the sound, from left to right"}
sc:  {value: true, needs: s, meaning: "Channel of the sound; 0 stops a copy that is playing"}
sd:  {needs: s, meaning: "Skips the sound if it is already playing"}
se:  {value: true, range: [-100, 100], needs: s, meaning: "Pan at the end of the sound, unless sl gives it"}
sf:  {value: true, range: [-128, 239], needs: s, meaning: "Pitch of the sound"}
sl:  {value: true, range: [-100, 100], needs: s, meaning: "Pan at the end of the sound"}
smf: {value: true, meaning: "Stops the music"}
smo: {value: true, range: [0, 7], meaning: "Plays this music track; 0 stops it"}
sp:  {value: true, needs: s, meaning: "Priority of the sound"}
sw:  {value: true, meaning: "Raises a counter that pauses the game at 100; OpenOMF does not act on it"}
t:   {meaning: "Plays the sound only if the opponent blocks or is hurt"}
u:   {meaning: "No known effect"}
ua:  {meaning: "Holds the opponent in the move's footer"}
ub:  {meaning: "Leaves a trail"}
uc:  {meaning: "No known effect"}
ud:  {meaning: "Moves on to the next animation when the owner is hit"}
ue:  {meaning: "Hurts an opponent who is on the ground"}
uf:  {meaning: "No known effect"}
ug:  {meaning: "Sets a state flag whose effect is not known"}
uh:  {meaning: "Sets a state flag whose effect is not known"}
uj:  {meaning: "Sets a state flag whose effect is not known"}
ul:  {meaning: "No known effect"}
un:  {meaning: "No known effect"}
ur:  {meaning: "Sets a state flag whose effect is not known"}
us:  {meaning: "No known effect"}
uz:  {meaning: "Moves on to the next animation when the opponent is hit"}
v:   {meaning: "Makes x+, x-, y+ and y- set the velocity"}
vsx: {meaning: "No known effect"}
vsy: {meaning: "No known effect"}
w:   {meaning: "No known effect"}
x:   {value: true, range: [0, 100], omitted: 100, meaning: "Width in percent, by the wiki; OpenOMF does not apply it"}
x+:  {value: true, meaning: "Moves forward by this much on every tick"}
x-:  {value: true, meaning: "Moves back by this much on every tick"}
x=:  {value: true, meaning: "Slides from this x to that of the next x="}
"y": {value: true, range: [0, 100], omitted: 100, meaning: "Height in percent, until the next y"}
y+:  {value: true, meaning: "Moves down by this much on every tick"}
y-:  {value: true, meaning: "Moves up by this much on every tick"}
y=:  {value: true, meaning: "Slides from this y to that of the next y="}
zg:  {meaning: "Immune to throws"}
zh:  {meaning: "Immune to high moves"}
zj:  {meaning: "Immune to jumping moves"}
zl:  {meaning: "Immune to low moves"}
zm:  {meaning: "Immune to middle moves"}
zp:  {meaning: "Immune to projectiles"}
zz:  {meaning: "Immune to everything"}
