// Every kind of array that an asset can hold. An id and its row never change; new data gets a new table, with an id
// above `last_known_table`. Filters are recorded in each block, so they may be tuned freely.
#pragma once

#include "runtime/format/layout.hpp"

#include <animpack.h>

#include <array>
#include <cstdint>

namespace animc::pack {

/// Another asset of the same source, counted from this one, so that other sources do not change it. 0 is none.
using Sibling = std::int32_t;

struct Summary {
    std::uint32_t kind = 0;
    std::uint32_t size = 0;
};

struct OmfClip {
    std::uint8_t role = ANIMPACK_OMF_TEXT;
    std::uint8_t number = 0;
    std::uint8_t extra = 0;
    std::uint8_t wiki_semantics = 0;
    std::uint32_t tick_ms = 0;
    Sibling main = 0;
    Sibling bank = 0;
    Sibling image = 0;
};

struct OmfBank {
    animpack_omf_header header{};
    std::array<Sibling, ANIMPACK_OMF_ANIMATIONS> animations{};
    Sibling sprites = 0;
    Sibling background = 0;
};

struct SpriteClip {
    std::uint16_t direction = ANIMPACK_FORWARD;
    std::uint16_t movement = ANIMPACK_STILL;
    std::uint32_t repeat = 0;
    std::uint32_t loop_to = 0;
    Sibling next = 0;
    Sibling image = 0;
    float cooldown_seconds = 0;
    std::uint32_t color = 0;
    animpack_text user_data = 0;
};

struct Motion {
    float duration_seconds = 0;
    std::uint32_t ticks_per_second = 0;
    std::uint32_t tick_count = 0;
    std::uint32_t flags = 0;
    std::uint32_t loops = 0;
    float unit_metres = 1;
    float tolerance = 0, error = 0, shell = 0;
};

/// An `animpack_id`, in a form that needs no more alignment than other rows.
using AssetId = std::array<std::uint32_t, 2>;

/// A track's translation t holds the travel `flatten * t - start`, in its parent's space.
struct RootMotion {
    using Matrix = std::array<std::array<float, 3>, 3>; // by columns

    std::uint32_t track = 0;
    Matrix flatten{}, to_model{};
    std::array<float, 3> start{};
};

struct Moveset {
    animpack_asset parent = ANIMPACK_NONE;
};

template <typename Row> struct Table {
    std::uint16_t id;
    Filter filter{};
};

namespace tables {

inline constexpr Table<char> text{1};
inline constexpr Table<char> name{text.id, {.form = Form::strings}};
inline constexpr Table<Summary> summary{2, {4, 0}};

inline constexpr Table<std::uint32_t> frame_ends{10, {4, 1}};
inline constexpr Table<animpack_cue> cues{11, {4, 0}};

inline constexpr Table<OmfClip> omf_clip{20, {4, 0}};
inline constexpr Table<std::uint8_t> frame_sprites{21};
inline constexpr Table<std::uint32_t> tag_ends{22, {4, 1}};
inline constexpr Table<animpack_tag> tags{23};
inline constexpr Table<animpack_omf_move> omf_move{24};
inline constexpr Table<animpack_omf_sprite> omf_sprites{25, {2, 0b111}};
inline constexpr Table<animpack_hit_point> hit_points{26, {2, 0b111}};
inline constexpr Table<OmfBank> omf_bank{27};

inline constexpr Table<SpriteClip> sprite_clip{30, {4, 0, Form::distinct_rows}};
/// The lower edge of the trim, where the feet are, moves less than its top.
inline constexpr Table<animpack_sprite_frame> sprite_frames{31, {2, 0b1111'1110, Form::distinct_rows, 0, 5, 7}};
inline constexpr Table<animpack_combat_frame> combat_frames{32, {4, 0, Form::distinct_rows, 0xFFFE}};
inline constexpr Table<animpack_slice> slices{33};

inline constexpr Table<animpack_picture> pictures{40, {4, 0b1011}};
inline constexpr Table<std::uint8_t> pixels{41};
inline constexpr Table<std::uint8_t> indexed_pixels{pixels.id, {.form = Form::sparse}};
inline constexpr Table<animpack_palette> palettes{42};
inline constexpr Table<animpack_remaps> remaps{43};
inline constexpr Table<animpack_text> labels{44};

inline constexpr Table<animpack_bone> bones{50};
inline constexpr Table<animpack_matrix> inverse_binds{51};
inline constexpr Table<animpack_transform> rest_pose{52};

inline constexpr Table<Motion> motion{60, {4, 0}};
inline constexpr Table<animpack_track> tracks{61, {4, 0b1011}};
inline constexpr Table<AssetId> motion_skeleton{62};
inline constexpr Table<RootMotion> root_motion{63};
inline constexpr Table<std::uint8_t> coded_keys{64};
inline constexpr Table<std::byte> baked_keys{65};

inline constexpr Table<animpack_window> windows{70};
inline constexpr Table<animpack_attack> attacks{71};
inline constexpr Table<std::uint32_t> attack_tracks{72};
inline constexpr Table<animpack_extent> extents{73};
inline constexpr Table<animpack_text> follow_ups{74};
inline constexpr Table<animpack_move> move{75};
inline constexpr Table<animpack_shortcut> shortcuts{76};
inline constexpr Table<animpack_throw> throw_data{77};

inline constexpr Table<animpack_oni_fields> oni_fields{80};
inline constexpr Table<animpack_blur> blurs{81};
inline constexpr Table<animpack_body_extent> body_extents{82};
inline constexpr Table<float> attack_ring{83};

inline constexpr Table<Moveset> moveset{90};
inline constexpr Table<animpack_entry> entries{91, {2, 0}};
inline constexpr Table<animpack_throw_entry> throw_entries{92};

} // namespace tables

} // namespace animc::pack
