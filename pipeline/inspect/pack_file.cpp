#include "pipeline/inspect/pack_file.hpp"

#include "formats/common/encoding.hpp"
#include "formats/common/text.hpp"
#include "pipeline/failure.hpp"

#include <array>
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
    if (status != ANIMPACK_OK) {
        throw Failure(ExitStatus::bad_input, "`{}`: {}", path_, animpack_status_message(status));
    }
}

std::optional<std::string_view> PackFile::name_of(animpack_asset asset) const {
    return asset == ANIMPACK_NONE ? std::nullopt : std::optional<std::string_view>(describe(asset).name);
}

animpack_asset PackFile::find(const std::string& name) const {
    if (const animpack_asset asset = animpack_find(handle(), name.c_str()); asset != ANIMPACK_NONE) {
        return asset;
    }
    std::vector<std::string_view> names;
    for (const animpack_asset asset : select({})) {
        // A name that is not UTF-8 can be asked for as it is shown.
        if (as_utf8(names.emplace_back(describe(asset).name)) == name) {
            return asset;
        }
    }
    const auto by_member = std::ranges::find(names, name, file_name);
    throw usage_error("`{}` has no asset `{}`{}", path_, name,
                      by_member == names.end() ? suggestion(name, names)
                                               : fmt::format("; did you mean `{}`?", *by_member));
}

std::vector<animpack_asset> PackFile::select(std::span<const std::string> names) const {
    std::vector<animpack_asset> assets(names.empty() ? asset_count() : names.size());
    std::iota(assets.begin(), assets.end(), 0);
    std::ranges::transform(names, assets.begin(), [this](const std::string& name) { return find(name); });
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
