#include "pipeline/inspect/pack_file.hpp"

#include "formats/common/encoding.hpp"
#include "formats/common/glob.hpp"
#include "formats/common/text.hpp"

#include <animpack.hpp>

#include <numeric>
#include <system_error>

namespace animc {

PackFile::PackFile(std::string path) : path_(std::move(path)) {
    animpack* opened = nullptr;
    check(animpack_open_file(path_.c_str(), nullptr, &opened));
    pack_.reset(opened);
    check(animpack_verify_index(opened));
}

void PackFile::check(animpack_status status) const {
    if (status == ANIMPACK_IO_ERROR) {
        throw std::system_error(errno, std::generic_category(), fmt::format("cannot read `{}`", path_));
    }
    if (status == ANIMPACK_NOT_A_PACK && !path_.ends_with(".animpack")) {
        throw Failure(ExitStatus::bad_input, "`{}` is not a pack; `animc build` makes one from sources", path_);
    }
    if (status != ANIMPACK_OK) {
        throw Failure(ExitStatus::bad_input, "`{}`: {}", path_, animpack_status_message(status));
    }
}

std::optional<std::string_view> PackFile::name_of(animpack_asset asset) const {
    return asset == ANIMPACK_NONE ? std::nullopt : std::optional<std::string_view>(describe(asset).name);
}

bool PackFile::is_sound(const animpack_clip&, std::uint32_t kind) {
    return kind == ANIMPACK_CLIP;
}

bool PackFile::is_sound(const animpack_timeline& timeline, std::uint32_t kind) {
    return timeline.kind == ANIMPACK_CLIP ? is_sound(timeline.as.clip, kind) : is_sound(timeline.as.motion, kind);
}

bool PackFile::is_sound(const animpack_omf_bank&, std::uint32_t kind) {
    return kind == ANIMPACK_FIGHTER || kind == ANIMPACK_SCENE;
}

bool PackFile::is_sound(const animpack_image& image, std::uint32_t kind) {
    // No PNG that is read has a longer one. A picture of no area could claim any.
    constexpr std::uint32_t longest_side = 1'000'000;
    return kind == ANIMPACK_IMAGE && std::ranges::all_of(runtime::pictures(image), [](const animpack_picture& picture) {
               return picture.width <= longest_side && picture.height <= longest_side;
           });
}

bool PackFile::is_sound(const animpack_moveset& moveset, std::uint32_t kind) const {
    const auto exists = [count = asset_count()](animpack_asset asset) { return asset < count; };
    const std::span throws(moveset.throws, moveset.throw_count);
    return kind == ANIMPACK_MOVESET &&
           std::ranges::all_of(runtime::entries(moveset), exists, &animpack_entry::motion) &&
           std::ranges::all_of(throws, exists, &animpack_throw_entry::motion) &&
           std::ranges::all_of(throws, exists, &animpack_throw_entry::owner);
}

animpack_asset PackFile::find_exactly(const std::string& name) const {
    animpack_asset found = animpack_find(handle(), name.c_str());
    // A name that is not UTF-8 can be asked for as it is shown.
    for (animpack_asset asset = 0; found == ANIMPACK_NONE && asset < asset_count(); ++asset) {
        found = as_utf8(describe(asset).name) == name ? asset : found;
    }
    return found;
}

Failure PackFile::no_such_asset(const std::string& name) const {
    std::vector<std::string_view> names;
    for (const animpack_asset asset : select({})) {
        names.emplace_back(describe(asset).name);
    }
    auto near = std::ranges::find(names, name, file_name);
    if (near == names.end()) {
        near = std::ranges::find_if(names, [&name](std::string_view known) { return ends_ignoring_case(known, name); });
    }
    return usage_error("`{}` has no asset `{}`{}", path_, name,
                       near == names.end() ? suggestion(name, names) : fmt::format("; did you mean `{}`?", *near));
}

animpack_asset PackFile::find(const std::string& name) const {
    const animpack_asset asset = find_exactly(name);
    return asset != ANIMPACK_NONE ? asset : throw no_such_asset(name);
}

std::vector<animpack_asset> PackFile::select(std::span<const std::string> patterns) const {
    std::vector<animpack_asset> assets(patterns.empty() ? asset_count() : 0);
    std::iota(assets.begin(), assets.end(), 0);
    std::vector<bool> is_picked(asset_count());
    const auto pick = [&](animpack_asset asset) {
        if (!is_picked[asset]) {
            is_picked[asset] = true;
            assets.push_back(asset);
        }
    };
    for (const std::string& pattern : patterns) {
        std::vector<animpack_asset> matches{find_exactly(pattern)};
        if (matches[0] == ANIMPACK_NONE) {
            matches = select({});
            std::erase_if(matches, [&](animpack_asset asset) {
                return !any_covers({&pattern, 1}, as_utf8(describe(asset).name));
            });
        }
        if (matches.empty()) {
            throw no_such_asset(pattern);
        }
        std::ranges::for_each(matches, pick);
    }
    return assets;
}

std::uint32_t frame_length(const animpack_clip& clip, std::uint32_t frame) {
    return clip.frame_ends[frame] - (frame == 0 ? 0 : clip.frame_ends[frame - 1]);
}

std::vector<animpack_event> frame_events(const animpack_clip& clip, std::uint32_t frame) {
    return listed<animpack_event>(animpack_frame_events, &clip, frame);
}

bool is_raised(const animpack_throw_entry& entry) {
    return entry.reach != std::min(std::abs(entry.data.distance), ANIMPACK_THROW_RANGE);
}

} // namespace animc
