#pragma once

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

    [[nodiscard]] animpack* handle() const { return pack_.get(); }
    [[nodiscard]] std::uint32_t asset_count() const { return animpack_asset_count(handle()); }
    [[nodiscard]] animpack_info describe(animpack_asset asset) const { return get(animpack_describe, asset); }
    [[nodiscard]] std::optional<std::string_view> name_of(animpack_asset asset) const;
    [[nodiscard]] animpack_asset find(const std::string& name) const;

    /// The named assets, or all if there are no names.
    [[nodiscard]] std::vector<animpack_asset> select(std::span<const std::string> names) const;

    template <typename View>
    [[nodiscard]] View get(animpack_status (*getter)(const animpack*, animpack_asset, View*),
                           animpack_asset asset) const {
        View view;
        check(getter(handle(), asset, &view));
        return view;
    }

    void check(animpack_status status) const;

private:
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
