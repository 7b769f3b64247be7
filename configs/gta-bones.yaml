# The names by which San Andreas and Vice City know a skinned model's bones, whatever the model itself calls them.
# A track of an IFP that has no bone id finds its id here.
Root: 0
Pelvis: 1
Spine: 2
Spine1: 3
Neck: 4
Head: 5
L Brow: 6
R Brow: 7
Jaw: 8
Bip01 R Clavicle: 21
R UpperArm: 22
R Forearm: 23
R Hand: 24
R Fingers: 25
R Finger01: 26
Bip01 L Clavicle: 31
L UpperArm: 32
L Forearm: 33
L Hand: 34
L Fingers: 35
L Finger01: 36
L Thigh: 41
L Calf: 42
L Foot: 43
L Toe: 44
R Thigh: 51
R Calf: 52
R Foot: 53
R Toe: 54
Belly: 201
R Breast: 301
L Breast: 302
