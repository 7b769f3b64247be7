/* animpack: reads and plays the packs that animc builds. C99 and C++.
 *
 * These hold for every function unless its comment says otherwise.
 *   Ownership  The caller owns every struct that it passes. Pointers that the library hands out point into the pack
 *              and stay valid until animpack_close, or until their block is released.
 *   Threads    Any number of threads may call on one open pack at once. There is no global state.
 *   Memory     Only the first use of a block or of a motion allocates. Nothing takes a lock.
 *   Damage     Offsets and counts are checked before they are followed, so a damaged pack gives ANIMPACK_CORRUPT or
 *              nonsense values, never a read out of bounds.
 *   Lists      A function that fills an array returns how many items exist, and writes at most `capacity`.
 *   Failure    After any status but ANIMPACK_OK, the struct that was to be filled must not be used.
 *   Growth     A later release may add fields to a struct that is no row of a pack, so fill yours by name or from 0.
 *              It may add kinds, event types and flag bits: pass over those that you do not know.
 *   Units      Time is in seconds, or in ticks where named so. Lengths are the source's own. Angles are radians.
 */
#ifndef ANIMPACK_H
#define ANIMPACK_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this header is C. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* 10000 * major + 100 * minor + patch */
#define ANIMPACK_VERSION 100

#if defined(__GNUC__)
#define ANIMPACK_API __attribute__((visibility("default")))
#else
#define ANIMPACK_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Packs ------------------------------------------------------------------------------------------------------ */

typedef struct animpack animpack;

/* An asset's number in one pack, from 0 to animpack_asset_count() - 1. It can change when the pack is rebuilt. */
typedef uint32_t animpack_asset;
#define ANIMPACK_NONE UINT32_MAX

/* A hash of an asset's name, the same in every pack. `animc build --header` writes these as constants. */
typedef uint64_t animpack_id;

typedef enum animpack_status {
    ANIMPACK_OK,
    ANIMPACK_NOT_FOUND,
    ANIMPACK_WRONG_KIND,
    ANIMPACK_INVALID_ARGUMENT,
    ANIMPACK_IO_ERROR, /* errno has the cause */
    ANIMPACK_NOT_A_PACK,
    ANIMPACK_UNSUPPORTED_VERSION, /* the pack, or this one asset, needs a later reader */
    ANIMPACK_CORRUPT,
    ANIMPACK_OUT_OF_MEMORY
} animpack_status;

enum animpack_kind {
    ANIMPACK_CLIP = 1,
    ANIMPACK_MOTION,
    ANIMPACK_SKELETON,
    ANIMPACK_MOVESET,
    ANIMPACK_IMAGE,
    ANIMPACK_FIGHTER,
    ANIMPACK_SCENE
};

/* Memory must be aligned to 16 bytes. Both functions are called from whichever threads use the pack. */
typedef struct animpack_allocator {
    void* (*allocate)(void* context, size_t size);
    void (*release)(void* context, void* memory);
    void* context;
} animpack_allocator;

typedef struct animpack_info {
    const char* name;
    uint32_t kind; /* an animpack_kind */
    uint32_t size; /* about how many bytes it takes once decoded */
} animpack_info;

/* Where an asset lies in the file. */
typedef struct animpack_storage {
    uint32_t content;           /* the same for assets that are stored once */
    uint32_t block, block_size; /* the block that holds it, and that block's bytes in the file */
} animpack_storage;

/* A sentence in static storage. */
ANIMPACK_API const char* animpack_status_message(animpack_status status);

/* Maps a file, in constant time. A null allocator means malloc. animc replaces a pack by renaming, so a mapped pack
 * stays whole through a rebuild. */
ANIMPACK_API animpack_status animpack_open_file(const char* path, const animpack_allocator* allocator, animpack** pack);
/* Reads a buffer, which must outlive the pack. Align it to 16 bytes to have a --store pack read without copies. */
ANIMPACK_API animpack_status animpack_open_memory(const void* data, size_t size, const animpack_allocator* allocator,
                                                  animpack** pack);
/* Accepts null. No other thread may be using the pack. */
ANIMPACK_API void animpack_close(animpack* pack);

/* Checks the name index against its checksum. Opening leaves this out to stay constant in time. */
ANIMPACK_API animpack_status animpack_verify_index(const animpack* pack);
/* Checks every byte and every asset, holding few blocks at a time. Allocates. */
ANIMPACK_API animpack_status animpack_verify(const animpack* pack);

ANIMPACK_API uint32_t animpack_asset_count(const animpack* pack);
ANIMPACK_API animpack_id animpack_id_of(const char* name);
/* Both read the index in place and decode nothing. They give ANIMPACK_NONE if there is no such asset. */
ANIMPACK_API animpack_asset animpack_find(const animpack* pack, const char* name);
ANIMPACK_API animpack_asset animpack_find_id(const animpack* pack, animpack_id id);
ANIMPACK_API animpack_status animpack_describe(const animpack* pack, animpack_asset asset, animpack_info* info);
/* Decodes nothing. */
ANIMPACK_API animpack_status animpack_get_storage(const animpack* pack, animpack_asset asset,
                                                  animpack_storage* storage);
/* For hot reload: the asset of `to` that has the name which `asset` has in `from`, or ANIMPACK_NONE. */
ANIMPACK_API animpack_asset animpack_counterpart(const animpack* from, const animpack* to, animpack_asset asset);
/* Whether two assets hold the same bytes, and so need no reloading. The assets that they refer to are not compared. */
ANIMPACK_API bool animpack_same_bytes(const animpack* pack, animpack_asset asset, const animpack* other_pack,
                                      animpack_asset other);

/* Decodes an asset now, on this thread, so that its first use does not. */
ANIMPACK_API animpack_status animpack_prefetch(const animpack* pack, animpack_asset asset);
/* Free the decoded block that holds an asset, or every block. Small assets share blocks, so get all views again
 * afterwards. No other thread may be using the pack. */
ANIMPACK_API void animpack_release(animpack* pack, animpack_asset asset);
ANIMPACK_API void animpack_release_all(animpack* pack);

/* An asset's strings. Rows refer to them by offset; 0 is the empty string. */
typedef struct animpack_strings {
    const char* data;
    uint32_t size;
} animpack_strings;
typedef uint32_t animpack_text;

/* The source's own bytes: UTF-8 from most text files, of no stated encoding from binary ones. Never null. */
ANIMPACK_API const char* animpack_string(animpack_strings strings, animpack_text text);

/* ---- Shared by clips and motions -------------------------------------------------------------------------------- */

enum animpack_combat_flag {
    ANIMPACK_INTERRUPTABLE = 1,
    ANIMPACK_INVINCIBLE = 2,
    ANIMPACK_CANCELABLE = 4,
    ANIMPACK_CLEARS_IFRAMES = 8, /* a hit on this frame ignores the victim's grace period */
    ANIMPACK_INERT_BOX = 16,     /* the frame's box never hits: Kandria's rule for square boxes */
    ANIMPACK_BLOCKS_HIGH = 32,
    ANIMPACK_BLOCKS_LOW = 64
};

enum animpack_event_type {
    ANIMPACK_EVENT_EFFECT = 1,  /* name */
    ANIMPACK_EVENT_USER_DATA,   /* name: a cel's text; detail: its layer */
    ANIMPACK_EVENT_SOUND,       /* name, or for OMF value: a slot of the sound table */
    ANIMPACK_EVENT_FOOTSTEP,    /* value: 1 left, 2 right */
    ANIMPACK_EVENT_PARTICLE,    /* name; value: the track that it follows */
    ANIMPACK_EVENT_SELF_DAMAGE, /* value */
    ANIMPACK_EVENT_ACTION,      /* Oni's action frame */
    ANIMPACK_EVENT_SPAWN,       /* value: an OMF animation number, as for the next three */
    ANIMPACK_EVENT_REMOVE,
    ANIMPACK_EVENT_SWITCH,
    ANIMPACK_EVENT_LOCK_OUT, /* the animation may not be used for the event's duration */
    ANIMPACK_EVENT_MUSIC     /* value: a track; 0 stops the music */
};

/* An event as stored. `first` and `last` are inclusive, and count a clip's frames or a motion's ticks. */
typedef struct animpack_cue {
    uint32_t first, last;
    uint32_t type; /* an animpack_event_type */
    int32_t value;
    animpack_text name, detail;
} animpack_cue;

/* ---- Clips ------------------------------------------------------------------------------------------------------ */

/* An OMF tag's name, of up to three characters, packed as a constant: ANIMPACK_TAG('z', 'p', 0). */
typedef uint16_t animpack_tag_name;
#define ANIMPACK_TAG_CHAR(c)                                                                                           \
    ((c) >= 'a' ? (c) - 'a' + 1 : (c) == '1' ? 27 : (c) == '2' ? 28 : (c) == '+' ? 29 : (c) == '-' ? 30 : (c) ? 31 : 0)
#define ANIMPACK_TAG(a, b, c)                                                                                          \
    ((animpack_tag_name)(ANIMPACK_TAG_CHAR(a) | ANIMPACK_TAG_CHAR(b) << 5 | ANIMPACK_TAG_CHAR(c) << 10))
#define ANIMPACK_TAG_HAS_VALUE 0x8000u

typedef struct animpack_tag {
    uint16_t name; /* an animpack_tag_name, plus ANIMPACK_TAG_HAS_VALUE if the tag takes a value */
    int16_t value;
} animpack_tag;

/* Pixels from the object's position, y down. It is live while `sprite` shows. */
typedef struct animpack_hit_point {
    int16_t x, y;
    uint16_t sprite;
} animpack_hit_point;

#define ANIMPACK_NO_PICTURE 0xFFFFu
typedef struct animpack_omf_sprite {
    int16_t x, y;     /* top left corner from the object's position */
    uint16_t picture; /* in the clip's image, or ANIMPACK_NO_PICTURE */
} animpack_omf_sprite;

/* What an AF move or a BK entry says beside its strings. Fields of the other file type are 0. */
typedef struct animpack_omf_move {
    int16_t start[2];
    uint16_t ai_flags, position_conditions, probability;
    uint8_t damage, category, block_damage, block_stun, throw_duration, extra_selector, points, repeat;
    uint8_t on_hit, on_miss, successor; /* animation numbers; for a throw, `successor` is a distance */
    uint8_t unknown[9];
    char input[22]; /* ends in NUL */
} animpack_omf_move;

typedef struct animpack_rect {
    int32_t x, y, width, height;
} animpack_rect;

typedef struct animpack_sprite_frame {
    uint16_t x, y, width, height; /* in the atlas, y down */
    int16_t trim_x, trim_y;       /* where the pixels sit on the canvas */
    uint16_t trim_width, trim_height, canvas_width, canvas_height;
    uint16_t rotated; /* 1 if the packer turned it a quarter clockwise */
} animpack_sprite_frame;

/* Centre and half-sizes. */
typedef struct animpack_box {
    float x, y, half_width, half_height;
} animpack_box;

/* Pixels from the character's centre, y up, facing right. */
typedef struct animpack_combat_frame {
    uint32_t flags; /* animpack_combat_flag bits */
    float damage, stun_seconds;
    float movement[2], multiplier[2], knockback[2];
    animpack_box hitbox; /* deals the damage; empty unless both half-sizes are above 0 */
    float offset[2];     /* moves the drawing only */
} animpack_combat_frame;

enum animpack_slice_flag { ANIMPACK_SLICE_HAS_CENTER = 1, ANIMPACK_SLICE_HAS_PIVOT = 2 };

/* An Aseprite slice over the frames `first` to `last`, on the untrimmed canvas, y down. */
typedef struct animpack_slice {
    uint32_t first, last;
    animpack_text name, user_data;
    uint32_t color; /* 0xRRGGBBAA */
    uint32_t flags;
    animpack_rect bounds, center; /* the centre and the pivot are relative to the bounds */
    int32_t pivot[2];
} animpack_slice;

enum animpack_direction { ANIMPACK_FORWARD, ANIMPACK_REVERSE, ANIMPACK_PINGPONG, ANIMPACK_PINGPONG_REVERSE };

enum animpack_movement {
    ANIMPACK_STILL,
    ANIMPACK_DISPLACE,    /* added to each step's move, and not kept: Kandria's :velocity, OMF's x+, Oni's steps */
    ANIMPACK_ACCELERATE,  /* added to the velocity, per second */
    ANIMPACK_SET_VELOCITY /* replaces the velocity */
};

enum animpack_omf_role { ANIMPACK_OMF_TEXT, ANIMPACK_OMF_MAIN, ANIMPACK_OMF_EXTRA, ANIMPACK_OMF_FOOTER };

typedef struct animpack_omf_clip {
    const uint32_t* tag_ends;     /* per frame: one past its last tag */
    const animpack_tag* tags;     /* in source order */
    const uint8_t* frame_sprites; /* per frame: 0 for A */
    uint32_t role;                /* an animpack_omf_role */
    uint32_t number, extra;       /* the animation's number in its file, and which extra string this is */
    bool wiki_semantics;
    animpack_asset bank; /* its fighter or scene */
    /* Main and extra strings only; a footer plays on the victim's sprites. */
    const animpack_omf_move* move;
    const animpack_omf_sprite* sprites;
    const animpack_hit_point* hit_points; /* ordered by sprite */
    uint32_t sprite_count, hit_point_count;
} animpack_omf_clip;

typedef struct animpack_sprite_clip {
    const animpack_sprite_frame* frames; /* in sheet order */
    const animpack_combat_frame* combat; /* per frame, or null */
    const animpack_cue* cues;            /* ordered by frame */
    const animpack_slice* slices;
    uint32_t cue_count, slice_count;
    uint32_t direction;  /* an animpack_direction */
    uint32_t movement;   /* an animpack_movement: how to read combat[].movement */
    uint32_t repeat;     /* passes to play, each way of a ping-pong being one; 0 is for ever */
    uint32_t loop_to;    /* the frame that later forward passes start on */
    animpack_asset next; /* what follows: itself if it loops, ANIMPACK_NONE if nothing does */
    float cooldown_seconds;
    uint32_t color; /* 0xRRGGBBAA */
    animpack_text user_data;
} animpack_sprite_clip;

typedef struct animpack_clip {
    bool is_omf; /* which of the two halves is filled; the other is zero */
    uint32_t frame_count;
    const uint32_t* frame_ends; /* the tick after each frame's last; a sprite clip's tick is 1 ms */
    animpack_omf_clip omf;
    animpack_sprite_clip sprite;
    double tick_seconds;
    animpack_asset image; /* ANIMPACK_NONE if there are no pixels in the pack */
    animpack_strings strings;
} animpack_clip;

ANIMPACK_API animpack_status animpack_get_clip(const animpack* pack, animpack_asset asset, animpack_clip* clip);
/* The frame that covers a tick, loops and jumps aside; ANIMPACK_NONE past the end. */
ANIMPACK_API uint32_t animpack_frame_at(const animpack_clip* clip, uint32_t tick);

ANIMPACK_API animpack_tag_name animpack_tag_named(const char* name);
ANIMPACK_API void animpack_tag_spelling(animpack_tag tag, char spelling[4]);
/* A frame's tag, or null. Where it repeats, the last one counts. */
ANIMPACK_API const animpack_tag* animpack_frame_tag(const animpack_clip* clip, uint32_t frame, animpack_tag_name name);
/* The same at a tick. `frame` may be null; else it keeps the frame between calls, which spares the search while you
 * play forward. Start it at 0. */
ANIMPACK_API const animpack_tag* animpack_tag_at(const animpack_clip* clip, uint32_t tick, animpack_tag_name name,
                                                 uint32_t* frame);

/* ---- One Must Fall fighters and scenes -------------------------------------------------------------------------- */

#define ANIMPACK_OMF_ANIMATIONS 70
#define ANIMPACK_OMF_SOUNDS 30

/* The header of an AF or BK file. A scene has only an id and sounds. */
typedef struct animpack_omf_header {
    uint32_t id, endurance;
    uint16_t input_window, health;
    float forward_speed, backward_speed, jump_speed, fall_speed;
    uint8_t jump_limit, unknown[5];
    uint8_t sounds[ANIMPACK_OMF_SOUNDS]; /* per slot: a sample of SOUNDS.DAT plus 1; 0 is none */
} animpack_omf_header;

typedef struct animpack_omf_bank {
    const animpack_omf_header* header;
    animpack_asset animations[ANIMPACK_OMF_ANIMATIONS]; /* main clips by number, or ANIMPACK_NONE */
    animpack_asset sprites, background;                 /* images, or ANIMPACK_NONE */
} animpack_omf_bank;

ANIMPACK_API animpack_status animpack_get_omf_bank(const animpack* pack, animpack_asset asset, animpack_omf_bank* bank);

/* ---- Images ----------------------------------------------------------------------------------------------------- */

enum animpack_pixel_format {
    ANIMPACK_RGBA8 = 1,     /* straight alpha */
    ANIMPACK_INDEXED8,      /* every index is opaque */
    ANIMPACK_INDEXED8_KEYED /* index 0 is transparent */
};

/* Rows run top to bottom, with no padding. */
typedef struct animpack_picture {
    uint32_t width, height;
    uint32_t format; /* an animpack_pixel_format */
    uint32_t offset; /* of its first byte in the image's pixels */
} animpack_picture;

typedef struct animpack_palette {
    uint8_t rgba[256][4];
} animpack_palette;

typedef struct animpack_remaps {
    uint8_t tables[19][256];
} animpack_remaps;

typedef struct animpack_image {
    const animpack_picture* pictures;
    const uint8_t* pixels;
    const animpack_palette* palettes;
    const animpack_remaps* remaps; /* per palette */
    const animpack_text* labels;   /* the names of a Kandria palette image's rows */
    uint32_t picture_count, palette_count, label_count;
    animpack_strings strings;
} animpack_image;

ANIMPACK_API animpack_status animpack_get_image(const animpack* pack, animpack_asset asset, animpack_image* image);

/* ---- Skeletons -------------------------------------------------------------------------------------------------- */

typedef struct animpack_transform {
    float rotation[4]; /* x, y, z, w */
    float translation[3];
    float scale[3];
} animpack_transform;

/* An affine transform: the images of the X, Y and Z axes, then of the origin. */
typedef struct animpack_matrix {
    float columns[4][3];
} animpack_matrix;

/* The bone's id is the index of a glTF node, which tracks of other formats know nothing of. */
#define ANIMPACK_ID_IS_NODE 0x10000u

typedef struct animpack_bone {
    int32_t id;     /* -1 if it has none */
    int32_t parent; /* an earlier bone, or -1 */
    animpack_text name;
    uint32_t flags;    /* HAnim's node flags, or ANIMPACK_ID_IS_NODE */
    float position[3]; /* its origin at rest: in the mesh's space with a skin, else in model space */
} animpack_bone;

typedef struct animpack_skeleton {
    const animpack_bone* bones;
    const animpack_transform* rest;       /* per bone, in its parent's space */
    const animpack_matrix* inverse_binds; /* per bone, model space to bone space; null without a skin */
    uint32_t bone_count;
    animpack_strings strings;
} animpack_skeleton;

ANIMPACK_API animpack_status animpack_get_skeleton(const animpack* pack, animpack_asset asset,
                                                   animpack_skeleton* skeleton);
/* A bone's index, or ANIMPACK_NONE. Names match whatever their ASCII case and the blanks around them. */
ANIMPACK_API uint32_t animpack_bone_by_id(const animpack_skeleton* skeleton, int32_t id);
ANIMPACK_API uint32_t animpack_bone_by_name(const animpack_skeleton* skeleton, const char* name);
/* Moves each of `count` bones from one pose towards another by `weight`, times its own weight unless `bone_weights` is
 * null. Rotations take the short way. `blended` may be either pose. */
ANIMPACK_API void animpack_blend(const animpack_transform* from, const animpack_transform* to, uint32_t count,
                                 float weight, const float* bone_weights, animpack_transform* blended);
/* Every array has one item per bone. `skinning` may be `model`; without a skin it is a copy of it. */
ANIMPACK_API void animpack_model_matrices(const animpack_skeleton* skeleton, const animpack_transform* local,
                                          animpack_matrix* model);
ANIMPACK_API void animpack_skinning_matrices(const animpack_skeleton* skeleton, const animpack_matrix* model,
                                             animpack_matrix* skinning);

/* ---- Motions ---------------------------------------------------------------------------------------------------- */

enum animpack_channel { ANIMPACK_ROTATES = 1, ANIMPACK_TRANSLATES = 2, ANIMPACK_SCALES = 4 };

typedef struct animpack_track {
    animpack_text name;
    int32_t bone_id;   /* -1 if it has none */
    int32_t usual_id;  /* without one, the id that its name has in the games' bone table, or -1 */
    uint32_t bone;     /* in the motion's skeleton, or ANIMPACK_NONE */
    uint32_t channels; /* animpack_channel bits */
} animpack_track;

/* Over the ticks [start, end), `set` and `clear` change the motion's combat flags. */
typedef struct animpack_window {
    uint32_t start, end, set, clear;
} animpack_window;

enum animpack_attack_flag {
    ANIMPACK_UNBLOCKABLE = 1,
    ANIMPACK_HIGH = 2,
    ANIMPACK_LOW = 4,
    ANIMPACK_HALF_DAMAGE = 8 /* when blocked */
};

typedef struct animpack_attack {
    uint32_t start, end; /* ticks, the end excluded */
    uint32_t flags;      /* animpack_attack_flag bits */
    float damage, knockback;
    uint32_t hit_type; /* the move type that the victim plays */
    uint32_t stun_ticks, block_stun_ticks, stagger_ticks, priority;
    uint32_t first_track, track_count;   /* in the motion's attack_tracks */
    uint32_t first_extent, extent_count; /* in its extents: one per tick, or none */
} animpack_attack;

/* Where an attack reaches on one tick, around the character. */
typedef struct animpack_extent {
    float angle, length, min_y, max_y;
} animpack_extent;

/* The keys under which a moveset files a motion. Types, states and variants have Oni's numbers. */
typedef struct animpack_move {
    uint16_t type, from_state, to_state, variant, first_level;
} animpack_move;

typedef struct animpack_shortcut {
    uint16_t from_state, blend_ticks, replaces_atomic;
} animpack_shortcut;

typedef struct animpack_throw {
    float offset[3]; /* the victim's place from the thrower: +X left, +Y up, +Z forward */
    float angle, distance;
    uint32_t victim_type;
} animpack_throw;

typedef struct animpack_blur {
    uint32_t bones; /* bit n is track n */
    uint16_t first, last, lifetime, alpha, interval, reserved;
} animpack_blur;

typedef struct animpack_body_extent {
    float height, y_offset;
} animpack_body_extent;

/* The rest of a TRAM's fields, as it has them. 65535 stands for none. */
typedef struct animpack_oni_fields {
    uint32_t flags, used_bones, replaced_bones;
    float final_rotation, position_offset[2];
    animpack_text impact;
    uint16_t aiming_type, end_variant, direction, vocalization, action_frame;
    uint16_t atomic_start, atomic_end, invulnerable_start, invulnerable_length;
    uint16_t hard_pause, soft_pause, end_blend, max_blend, reserved;
} animpack_oni_fields;

typedef struct animpack_motion {
    float duration_seconds;
    double tick_seconds;
    uint32_t tick_count;
    uint32_t flags; /* animpack_combat_flag bits that hold outside all windows */
    bool loops;
    animpack_asset skeleton; /* that the build bound it to, or ANIMPACK_NONE */
    uint32_t bone_count;     /* of that skeleton, or 0 */
    /* Whose travel is taken out of the pose, or ANIMPACK_NONE. Set it to that to sample with the travel left in. */
    uint32_t root_track;
    float unit_metres;
    /* No point within `shell` of a joint is further than `error` from where the source has it, and `error` is at most
     * `tolerance`. Without a skeleton this holds for each track alone. Tolerance 0 means the source's own keys. */
    float tolerance, error, shell;
    const animpack_track* tracks;
    const animpack_window* windows;
    const animpack_attack* attacks;
    const uint32_t* attack_tracks;
    const animpack_extent* extents;
    const animpack_cue* cues;         /* ordered by tick */
    const animpack_text* follow_ups;  /* names of the motions that may follow at once */
    const animpack_move* move;        /* or null */
    const animpack_throw* throw_data; /* or null */
    const animpack_shortcut* shortcuts;
    uint32_t track_count, window_count, attack_count, cue_count, follow_up_count, shortcut_count;
    const animpack_oni_fields* oni; /* null unless it is a TRAM, like the next three */
    const animpack_blur* blurs;
    const animpack_body_extent* body_extents; /* per tick */
    const float* attack_ring;                 /* the reach in each 10 degrees */
    uint32_t blur_count, body_extent_count, attack_ring_count;
    animpack_strings strings;
    const void* keys[5]; /* private */
} animpack_motion;

ANIMPACK_API animpack_status animpack_get_motion(const animpack* pack, animpack_asset asset, animpack_motion* motion);
/* Writes `bone_count` local transforms, and so none without a skeleton; what no track drives is at rest. Past the end,
 * time runs on through the loops if `loops` is set, and else stands still. Sampling keeps no state, so any time costs
 * the same, and every processor gives the same bits. */
ANIMPACK_API void animpack_sample_pose(const animpack_motion* motion, double seconds, animpack_transform* local);
/* The same per track. A channel with no keys is at rest, or the identity if the track has no bone. */
ANIMPACK_API void animpack_sample_tracks(const animpack_motion* motion, double seconds, animpack_transform* tracks);
/* For any other skeleton: writes for each track the bone that it drives, or ANIMPACK_NONE. It goes by id; without one
 * by the usual id, then by name; and by place if no track has any of these. */
ANIMPACK_API void animpack_bind(const animpack_motion* motion, const animpack_skeleton* skeleton, uint32_t* bones);
/* Copies the channels that sampled tracks drive into a pose, such as a copy of the rest pose. */
ANIMPACK_API void animpack_apply_tracks(const animpack_motion* motion, const animpack_transform* tracks,
                                        const uint32_t* bones, animpack_transform* local);
/* Writes how far the character travels between two times, in model space; zero without root motion. If `loops` is set,
 * times run on through the loops, and `to` may come before `from`. */
ANIMPACK_API void animpack_root_motion(const animpack_motion* motion, double from, double to, float movement[3]);
/* Lists in order the times at which some track has a key. One at which a value may jump is listed twice. */
ANIMPACK_API size_t animpack_key_times(const animpack_motion* motion, float* seconds, size_t capacity);

/* ---- Movesets --------------------------------------------------------------------------------------------------- */

#define ANIMPACK_STATE_ANYTHING 1
#define ANIMPACK_STATE_STANDING 7
#define ANIMPACK_VARIANT_COMBAT 512
#define ANIMPACK_ANY_LEVEL UINT16_MAX
#define ANIMPACK_THROW_RANGE 24.0f /* no throw reaches further, whatever its distance */

/* `table` is twice the number of generations above the moveset, plus 1 for an entry made by a shortcut. */
typedef struct animpack_entry {
    uint16_t type, state, variant, table, first_level, weight;
    animpack_asset motion;
} animpack_entry;

typedef struct animpack_throw_entry {
    uint16_t type, state, variant, table;
    animpack_asset motion, owner; /* the throw, and the moveset that lists it */
    float reach;                  /* its distance within the range, or more under --throws raise */
    animpack_throw data;
} animpack_throw_entry;

typedef struct animpack_moveset {
    animpack_asset parent;
    const animpack_entry* entries;      /* its own and its ancestors', ordered by type, state and table */
    const animpack_throw_entry* throws; /* likewise */
    uint32_t entry_count, throw_count;
} animpack_moveset;

/* A character as a moveset sees it. Throws add ANIMPACK_VARIANT_COMBAT to the variant themselves. */
typedef struct animpack_stance {
    uint16_t state, variant;
} animpack_stance;

typedef struct animpack_throw_query {
    uint16_t type;
    animpack_stance thrower, victim;
    uint16_t level;
    uint32_t random; /* any value; draws among equal victim animations */
} animpack_throw_query;

/* The throw that plays beyond `from` and up to `to`. The first band includes 0. */
typedef struct animpack_throw_band {
    const animpack_throw_entry* entry;
    animpack_asset victim_motion;
    float from, to;
} animpack_throw_band;

/* Facing 0 looks along +Z, and a quarter turn along +X. */
typedef struct animpack_placement {
    float position[3], facing;
} animpack_placement;

enum animpack_throw_side { ANIMPACK_OUT_OF_REACH, ANIMPACK_FROM_FRONT, ANIMPACK_FROM_BEHIND };

ANIMPACK_API animpack_status animpack_get_moveset(const animpack* pack, animpack_asset asset,
                                                  animpack_moveset* moveset);
/* The motion that Oni would pick, or ANIMPACK_NONE. `random` is any value; it draws among equals by weight. */
ANIMPACK_API animpack_asset animpack_find_move(const animpack_moveset* moveset, uint16_t type, animpack_stance stance,
                                               uint16_t level, uint32_t random);
/* Lists the bands from the nearest outward. */
ANIMPACK_API size_t animpack_throw_bands(const animpack_moveset* moveset, const animpack_throw_query* query,
                                         animpack_throw_band* bands, size_t capacity);
/* The band that holds a distance; false if no throw plays there. */
ANIMPACK_API bool animpack_find_throw(const animpack_moveset* moveset, const animpack_throw_query* query,
                                      float distance, animpack_throw_band* band);
/* The side that the victim shows, if it is in range and within 45 degrees of the thrower's facing. */
ANIMPACK_API enum animpack_throw_side animpack_side_for_throw(const animpack_placement* thrower,
                                                              const animpack_placement* victim);
/* The throw, if any, that replaces a move: query->type is PunchForward, KickForward, RunPunch or RunKick. */
ANIMPACK_API bool animpack_choose_throw(const animpack_moveset* moveset, const animpack_throw_query* query,
                                        const animpack_placement* thrower, const animpack_placement* victim,
                                        animpack_throw_band* band);
/* Turns the thrower to the victim, then moves and turns the victim. Obstacles are the caller's. */
ANIMPACK_API void animpack_place_victim(const animpack_throw* throw_data, animpack_placement* thrower,
                                        animpack_placement* victim);

/* ---- The combat view: one set of questions for every clip and motion -------------------------------------------- */

/* Times count from the start of playback and run on through loops, with every OMF jump taken. */
typedef struct animpack_timeline {
    uint32_t kind;       /* ANIMPACK_CLIP or ANIMPACK_MOTION: which member of `as` is filled */
    double tick_seconds; /* yours to change for the calls below; for a player, scale its step instead */
    uint64_t length;     /* ticks until it ends, or until its loop first closes */
    uint64_t loop;       /* ticks in the loop; 0 if it ends */
    animpack_asset next; /* what follows its end, or ANIMPACK_NONE */
    uint32_t jumps[2];   /* private */
    union {
        animpack_clip clip;
        animpack_motion motion;
    } as;
} animpack_timeline;

/* Bit n stands for OMF's move category n. A hit of any other family has category 0. */
#define ANIMPACK_ALL_CATEGORIES 0xFFFFu

typedef struct animpack_combat {
    bool finished;                    /* the time is past the end; the rest is the last tick's, but without movement */
    uint32_t frame;                   /* for a motion, its tick */
    uint32_t tick;                    /* on the asset's own axis, after loops and jumps */
    uint32_t flags;                   /* animpack_combat_flag bits */
    uint32_t immune_to, cancels_into; /* masks of categories */
    int32_t cancels_into_number;      /* one more OMF animation that may follow, or -1 */
    uint32_t movement_kind;           /* an animpack_movement */
    float movement[3];                /* facing +X in two dimensions, +Z in three; y is down in OMF only */
    float multiplier[2], draw_offset[2];
} animpack_combat;

/* A hit stays live for a while. Land it once for each `number` and `since`, and anew when a player's `starts` changes.
 */
typedef struct animpack_hit {
    float damage, stun_seconds;
    float knockback[3];    /* in the attacker's space, like its movement */
    uint32_t category;     /* one bit, to test against the victim's immune_to */
    uint32_t attack_flags; /* animpack_attack_flag bits */
    bool clears_iframes;
    int32_t number; /* OMF's q, a motion's attack, a sprite clip's frame */
    uint64_t since; /* the tick of playback on which it became live; 0 in OMF, where a loop does not hit again */
    const animpack_attack* attack; /* a motion's, with its block stun and hit type; else null */
    /* Its shape is a box, points, or the bones of some tracks. */
    animpack_box box;
    const animpack_hit_point* points;
    const uint32_t* tracks;
    uint32_t point_count, track_count;
    const animpack_extent* extent; /* with tracks, if the source has one */
} animpack_hit;

/* Where one bone of a hit is. */
typedef struct animpack_strike {
    int32_t number; /* the hit's */
    uint32_t bone;
    float position[3]; /* in model space, as the sampled pose has it */
} animpack_strike;

typedef struct animpack_event {
    uint32_t type; /* an animpack_event_type */
    double seconds, duration_seconds;
    uint32_t frame;
    int32_t value;
    const char *name, *detail;
} animpack_event;

typedef struct animpack_outcome {
    bool landed, interrupted;
    float damage, stun_seconds, knockback[3];
} animpack_outcome;

ANIMPACK_API animpack_status animpack_get_timeline(const animpack* pack, animpack_asset asset,
                                                   animpack_timeline* timeline);
ANIMPACK_API void animpack_combat_at(const animpack_timeline* timeline, double seconds, animpack_combat* combat);
ANIMPACK_API size_t animpack_hits_at(const animpack_timeline* timeline, double seconds, animpack_hit* hits,
                                     size_t capacity);
/* Lists the bones of the hits at a time. Only a motion with a skeleton has any. */
ANIMPACK_API size_t animpack_strikes_at(const animpack_timeline* timeline, double seconds, animpack_strike* strikes,
                                        size_t capacity);
/* Lists the events in [from, to) in order, so that adjoining steps see each once. A clip's events fire when its frame
 * changes, so a frame that loops on itself fires once. */
ANIMPACK_API size_t animpack_events_between(const animpack_timeline* timeline, double from, double to,
                                            animpack_event* events, size_t capacity);

/* In these calls for two dimensions, `x_sign` is 1 to face right and -1 to face left. */
ANIMPACK_API animpack_box animpack_place_box(animpack_box box, float x, float y, float x_sign);
/* Boxes that only touch do not overlap. */
ANIMPACK_API bool animpack_boxes_overlap(animpack_box a, animpack_box b);
/* One fixed step of a clip: updates `velocity`, in pixels per step, and writes the step's move. The sources count in
 * steps, which are 10 ms in Kandria and a tick in OMF; `step_seconds` scales only acceleration. Add gravity to the
 * velocity first. For a motion, use animpack_root_motion. */
ANIMPACK_API void animpack_apply_movement(const animpack_combat* combat, float x_sign, float step_seconds,
                                          float velocity[2], float move[2]);
/* What a hit that touches does: nothing to an immune victim, and stun and knockback only to an interruptable one.
 * Blocking is the caller's. In three dimensions, pass 1 and turn the knockback by the attacker's facing. */
ANIMPACK_API animpack_outcome animpack_resolve_hit(const animpack_hit* hit, float x_sign,
                                                   const animpack_combat* victim);

/* ---- Playing from one animation into the next ------------------------------------------------------------------- */

/* Plain data, so that rollback is a copy. One thread at a time may change a player. */
typedef struct animpack_player {
    animpack_asset asset, buffered;
    double seconds;        /* into `asset` */
    double buffer_seconds; /* until `buffered` is forgotten */
    uint32_t starts;       /* how often animpack_advance has begun an animation, even the same one again */
} animpack_player;

ANIMPACK_API animpack_player animpack_play(animpack_asset asset);
/* Queues one animation, replacing any other, to start on the first cancelable frame or at the end. Kandria keeps it
 * for 0.3 seconds. */
ANIMPACK_API void animpack_buffer(animpack_player* player, animpack_asset asset, double keep_seconds);
/* Moves on through loops, `next` and the buffer, and lists the events on the way. `event_count` may be null. If
 * more events fire than fit, the rest are lost unless you advance a copy of the old player with more room. */
ANIMPACK_API animpack_status animpack_advance(const animpack* pack, animpack_player* player, double seconds,
                                              animpack_event* events, size_t capacity, size_t* event_count);
/* Moves a player to a rebuilt pack by name. If its animation is gone, its asset becomes ANIMPACK_NONE. */
ANIMPACK_API animpack_status animpack_carry_over(const animpack* from, const animpack* to, animpack_player* player);

/* ---- One Must Fall, tick by tick -------------------------------------------------------------------------------- */

typedef struct animpack_omf_slide {
    int32_t from, to;
    uint32_t elapsed, length;
} animpack_omf_slide;

/* Plain data that stays valid across a reload. Set `tick` to go elsewhere in the string. */
typedef struct animpack_omf_player {
    uint32_t tick;       /* the next to play */
    uint32_t last_frame; /* the frame of the last step, or ANIMPACK_NONE */
    uint32_t timer;      /* steps since that frame was entered */
    int32_t scale_percent[2];
    int32_t hit_number, landed_number;
    bool armed, casts_shadow;
    animpack_omf_slide slides[2];
} animpack_omf_player;

/* What depends on the world. All zero is player one facing right. */
typedef struct animpack_omf_world {
    bool faces_left, is_player_two;
    bool jumps_disabled;    /* cg in the air, cw at a wall, or a linked projectile that has finished */
    bool opponent_reacting; /* it blocks or is hurt, or the game is in a hit pause */
} animpack_omf_world;

typedef struct animpack_palette_blend {
    uint16_t first, count; /* the entries that change */
    uint8_t reference;     /* the entry that they move towards */
    uint8_t level;         /* of 255, or of 64 under the wiki's rules */
    bool tint, wiki_semantics;
} animpack_palette_blend;

typedef struct animpack_omf_sound {
    int32_t slot;   /* in the bank's sound table; -1 if none starts */
    int32_t volume; /* 0 to 127 */
    int32_t pitch, priority;
    bool has_pan; /* if not, pan by the object's position */
    bool sweeps;
    int32_t pan, pan_end; /* -100 (left) to 100 */
} animpack_omf_sound;

typedef struct animpack_omf_spawn {
    int32_t number; /* an animation of the same bank; -1 if none spawns */
    int32_t count, gravity;
    uint8_t flags;                 /* mp */
    bool placed[2], randomised[2]; /* per axis: mx and my, mrx and mry */
    int32_t position[2];           /* from the parent's origin; if randomised, the least value on the screen */
    int32_t spread[2];             /* if randomised, add a random number below this */
    float velocity[2];
} animpack_omf_spawn;

/* Pixels, y down, already mirrored by the facing except for combat.movement and combat.draw_offset. hit.points are as
 * stored: mirror them as the sprite, by flip_x. */
typedef struct animpack_omf_step {
    animpack_combat combat; /* frame, tick, masks, offsets and velocity */
    uint8_t sprite, opacity;
    bool entered; /* the frame's events fire on this step */
    bool flip_x, flip_y, casts_shadow;
    float scale[2];
    int32_t shake[2];
    bool slides[2]; /* per axis: put the object at its origin plus `slide` */
    float slide[2];
    animpack_palette_blend blend;
    bool can_hit; /* its hit points are live, and this hit has not landed yet */
    animpack_hit hit;
    animpack_omf_sound sound;
    animpack_omf_spawn spawn;
} animpack_omf_step;

ANIMPACK_API animpack_omf_player animpack_omf_start(void);
/* Plays one tick. Gives false, and writes nothing, once the clip has ended. `world` may be null. */
ANIMPACK_API bool animpack_omf_tick(const animpack_clip* clip, animpack_omf_player* player,
                                    const animpack_omf_world* world, animpack_omf_step* step);
/* Says that the move has hit. It cannot again until a higher q. */
ANIMPACK_API void animpack_omf_land(animpack_omf_player* player);
/* Lists what fires on entering a frame of any clip; the events' times are 0. */
ANIMPACK_API size_t animpack_frame_events(const animpack_clip* clip, uint32_t frame, animpack_event* events,
                                          size_t capacity);
/* Changes the caller's copy of a palette. */
ANIMPACK_API void animpack_blend_palette(const animpack_palette_blend* blend, animpack_palette* palette);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
