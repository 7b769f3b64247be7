// animpack for C++20: a pack that closes itself, and spans over its rows. It throws nothing and allocates nothing.
// The rules of animpack.h hold here too, and its functions take `pack.get()`.
#ifndef ANIMPACK_HPP
#define ANIMPACK_HPP

#include "animpack.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

namespace animc::runtime {

/// A value, or the reason that there is none. After a failure a view is empty, and so are its spans.
template <typename Value> struct [[nodiscard]] Result {
    animpack_status status = ANIMPACK_NOT_FOUND;
    Value value{};

    explicit operator bool() const { return status == ANIMPACK_OK; }
    [[nodiscard]] const char* message() const { return animpack_status_message(status); }
    Value& operator*() & { return value; }
    const Value& operator*() const& { return value; }
    Value operator*() && { return std::move(value); }
    Value* operator->() { return &value; }
    const Value* operator->() const { return &value; }
};

/// Owns an open pack. One that did not open, or was moved from, may only be assigned to or destroyed.
class Pack {
public:
    static Result<Pack> open_file(const char* path, const animpack_allocator* allocator = nullptr);
    /// The bytes must outlive the pack.
    static Result<Pack> open_memory(std::span<const std::byte> bytes, const animpack_allocator* allocator = nullptr);

    Pack() = default;
    /// Takes over a pack that the C API opened.
    explicit Pack(animpack* pack) : pack_(pack) {}

    [[nodiscard]] const animpack* get() const { return pack_.get(); }
    [[nodiscard]] std::uint32_t asset_count() const { return animpack_asset_count(get()); }
    [[nodiscard]] animpack_asset find(const char* name) const { return animpack_find(get(), name); }
    [[nodiscard]] animpack_asset find_id(animpack_id id) const { return animpack_find_id(get(), id); }

    Result<animpack_info> describe(animpack_asset asset) const { return view(animpack_describe, asset); }
    Result<animpack_clip> clip(animpack_asset asset) const { return view(animpack_get_clip, asset); }
    Result<animpack_omf_bank> omf_bank(animpack_asset asset) const { return view(animpack_get_omf_bank, asset); }
    Result<animpack_image> image(animpack_asset asset) const { return view(animpack_get_image, asset); }
    Result<animpack_skeleton> skeleton(animpack_asset asset) const { return view(animpack_get_skeleton, asset); }
    Result<animpack_motion> motion(animpack_asset asset) const { return view(animpack_get_motion, asset); }
    Result<animpack_moveset> moveset(animpack_asset asset) const { return view(animpack_get_moveset, asset); }
    Result<animpack_timeline> timeline(animpack_asset asset) const { return view(animpack_get_timeline, asset); }

    /// Gives the part of `room` that it filled with the events on the way.
    Result<std::span<animpack_event>> advance(animpack_player& player, double seconds,
                                              std::span<animpack_event> room = {}) const {
        std::size_t count = 0;
        const animpack_status status = animpack_advance(get(), &player, seconds, room.data(), room.size(), &count);
        return {status, room.first(std::min(count, room.size()))};
    }

    [[nodiscard]] animpack_status verify() const { return animpack_verify(get()); }
    [[nodiscard]] animpack_status prefetch(animpack_asset asset) const { return animpack_prefetch(get(), asset); }
    void release(animpack_asset asset) { animpack_release(pack_.get(), asset); }
    void release_all() { animpack_release_all(pack_.get()); }

private:
    struct Close {
        void operator()(animpack* pack) const { animpack_close(pack); }
    };

    template <typename View>
    Result<View> view(animpack_status (*fill)(const animpack*, animpack_asset, View*), animpack_asset asset) const {
        View filled{};
        const animpack_status status = fill(get(), asset, &filled);
        return {status, status == ANIMPACK_OK ? filled : View{}};
    }

    std::unique_ptr<animpack, Close> pack_;
};

inline Result<Pack> Pack::open_file(const char* path, const animpack_allocator* allocator) {
    animpack* pack = nullptr;
    const animpack_status status = animpack_open_file(path, allocator, &pack);
    return {status, Pack(pack)};
}

inline Result<Pack> Pack::open_memory(std::span<const std::byte> bytes, const animpack_allocator* allocator) {
    animpack* pack = nullptr;
    const animpack_status status = animpack_open_memory(bytes.data(), bytes.size(), allocator, &pack);
    return {status, Pack(pack)};
}

// ---- Rows. A span is empty where its view has no such rows.

inline std::span<const std::uint32_t> frame_ends(const animpack_clip& clip) {
    return {clip.frame_ends, clip.frame_count};
}

inline std::span<const animpack_sprite_frame> frames(const animpack_clip& clip) {
    return {clip.sprite.frames, clip.is_omf ? 0 : clip.frame_count};
}

inline std::span<const animpack_slice> slices(const animpack_clip& clip) {
    return {clip.sprite.slices, clip.sprite.slice_count};
}

inline std::span<const animpack_tag> tags(const animpack_clip& clip, std::uint32_t frame) {
    if (!clip.is_omf || frame >= clip.frame_count) {
        return {};
    }
    return {clip.omf.tags + (frame == 0 ? 0 : clip.omf.tag_ends[frame - 1]), clip.omf.tags + clip.omf.tag_ends[frame]};
}

inline std::span<const animpack_omf_sprite> sprites(const animpack_clip& clip) {
    return {clip.omf.sprites, clip.omf.sprite_count};
}

inline std::span<const animpack_picture> pictures(const animpack_image& image) {
    return {image.pictures, image.picture_count};
}

inline std::span<const animpack_palette> palettes(const animpack_image& image) {
    return {image.palettes, image.palette_count};
}

inline std::span<const std::uint8_t> pixels(const animpack_image& image, const animpack_picture& picture) {
    const std::size_t pixel_size = picture.format == ANIMPACK_RGBA8 ? 4 : 1;
    return {image.pixels + picture.offset, pixel_size * picture.width * picture.height};
}

inline std::span<const animpack_bone> bones(const animpack_skeleton& skeleton) {
    return {skeleton.bones, skeleton.bone_count};
}

inline std::span<const animpack_track> tracks(const animpack_motion& motion) {
    return {motion.tracks, motion.track_count};
}

inline std::span<const animpack_attack> attacks(const animpack_motion& motion) {
    return {motion.attacks, motion.attack_count};
}

inline std::span<const animpack_entry> entries(const animpack_moveset& moveset) {
    return {moveset.entries, moveset.entry_count};
}

inline std::span<const animpack_hit_point> points(const animpack_hit& hit) {
    return {hit.points, hit.point_count};
}

inline std::span<const std::uint32_t> tracks(const animpack_hit& hit) {
    return {hit.tracks, hit.track_count};
}

template <typename View> std::string_view text(const View& view, animpack_text offset) {
    return animpack_string(view.strings, offset);
}

// ---- Questions. Those that list give the part of `room` that they filled, and drop what does not fit.

inline animpack_combat combat_at(const animpack_timeline& timeline, double seconds) {
    animpack_combat combat;
    animpack_combat_at(&timeline, seconds, &combat);
    return combat;
}

inline std::span<animpack_hit> hits_at(const animpack_timeline& timeline, double seconds,
                                       std::span<animpack_hit> room) {
    return room.first(std::min(room.size(), animpack_hits_at(&timeline, seconds, room.data(), room.size())));
}

inline std::span<animpack_event> events_between(const animpack_timeline& timeline, double from, double to,
                                                std::span<animpack_event> room) {
    return room.first(std::min(room.size(), animpack_events_between(&timeline, from, to, room.data(), room.size())));
}

inline std::span<animpack_throw_band> throw_bands(const animpack_moveset& moveset, const animpack_throw_query& query,
                                                  std::span<animpack_throw_band> room) {
    return room.first(std::min(room.size(), animpack_throw_bands(&moveset, &query, room.data(), room.size())));
}

} // namespace animc::runtime

#endif
