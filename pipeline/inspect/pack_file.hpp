#pragma once

#include "pipeline/failure.hpp"

#include <animpack.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace animc {

/// A pack, read through the runtime as an engine would. Every error is a Failure that names the file.
class PackFile {
public:
    explicit PackFile(std::string path);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] animpack* handle() const { return pack_.get(); }
    [[nodiscard]] std::uint32_t asset_count() const { return animpack_asset_count(handle()); }
    [[nodiscard]] animpack_info describe(animpack_asset asset) const { return get(animpack_describe, asset); }
    [[nodiscard]] std::optional<std::string_view> name_of(animpack_asset asset) const;
    [[nodiscard]] animpack_asset find(const std::string& name) const;

    /// What the patterns pick, or all if there are none. An asset's full name picks that asset alone.
    [[nodiscard]] std::vector<animpack_asset> select(std::span<const std::string> patterns) const;

    /// Callers ask only for what the pack itself has told them is there, so a wrong number or kind is damage.
    template <typename View>
    [[nodiscard]] View get(animpack_status (*getter)(const animpack*, animpack_asset, View*),
                           animpack_asset asset) const {
        View view;
        const animpack_status status = getter(handle(), asset, &view);
        require(status != ANIMPACK_NOT_FOUND && status != ANIMPACK_WRONG_KIND);
        check(status);
        if constexpr (!std::is_same_v<View, animpack_info> && !std::is_same_v<View, animpack_storage>) {
            require(is_sound(view, describe(asset).kind));
        }
        return view;
    }

    void check(animpack_status status) const;
    /// Says that the pack is damaged, unless the condition holds.
    void require(bool condition) const { check(condition ? ANIMPACK_OK : ANIMPACK_CORRUPT); }

private:
    // What the commands rely on, and the runtime leaves unchecked since it does not.
    static bool is_sound(const animpack_clip& clip, std::uint32_t kind);
    static bool is_sound(const animpack_motion&, std::uint32_t kind) { return kind == ANIMPACK_MOTION; }
    static bool is_sound(const animpack_timeline& timeline, std::uint32_t kind);
    static bool is_sound(const animpack_skeleton&, std::uint32_t kind) { return kind == ANIMPACK_SKELETON; }
    static bool is_sound(const animpack_omf_bank&, std::uint32_t kind);
    static bool is_sound(const animpack_image& image, std::uint32_t kind);
    [[nodiscard]] bool is_sound(const animpack_moveset& moveset, std::uint32_t kind) const;

    [[nodiscard]] animpack_asset find_exactly(const std::string& name) const;
    [[nodiscard]] Failure no_such_asset(const std::string& name) const;

    std::string path_;
    std::unique_ptr<animpack, decltype(&animpack_close)> pack_{nullptr, animpack_close};
};

/// Calls one of the runtime's list functions, first for the count and then for the items.
template <typename Item, typename Function, typename... Arguments>
std::vector<Item> listed(Function function, Arguments... arguments) {
    std::vector<Item> items(function(arguments..., nullptr, 0));
    function(arguments..., items.data(), items.size());
    return items;
}

inline std::size_t pixel_size(const animpack_picture& picture) {
    return picture.format == ANIMPACK_RGBA8 ? 4 : 1;
}

std::uint32_t frame_length(const animpack_clip& clip, std::uint32_t frame);
std::vector<animpack_event> frame_events(const animpack_clip& clip, std::uint32_t frame);
/// Whether `--throws raise` has lifted it.
bool is_raised(const animpack_throw_entry& entry);

} // namespace animc
