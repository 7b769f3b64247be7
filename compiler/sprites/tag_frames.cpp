// A tag's range counts frames of the source's timeline. Where an export has left frames out, or has put several
// sprites in one sheet, only the frames' names can say which are meant.
#include "compiler/sprites/tag_frames.hpp"

#include "formats/common/text.hpp"

#include <numeric>
#include <unordered_map>

namespace animc::sprites {
namespace {

using TagFrames = std::vector<std::vector<std::size_t>>;

std::int64_t length_of(const aseprite::Tag& tag) {
    return std::int64_t{tag.to} - tag.from + 1;
}

std::size_t aseprite_extension_size(std::string_view name) {
    return ends_ignoring_case(name, ".aseprite") ? 9 : ends_ignoring_case(name, ".ase") ? 4 : 0;
}

/// A frame's name less its extension, and its last separator and number.
std::string_view series_of(std::string_view name) {
    name.remove_suffix(ends_ignoring_case(name, ".png") ? 4 : aseprite_extension_size(name));
    std::string_view series = name;
    while (!series.empty() && is_digit(series.back())) {
        series.remove_suffix(1);
    }
    const bool has_separator = !series.empty() && series.size() < name.size() &&
                               std::string_view(" _-:./#").find(series.back()) != std::string_view::npos;
    return has_separator ? series.substr(0, series.size() - 1) : name;
}

std::optional<TagFrames> frames_by_name(const aseprite::Sheet& sheet) {
    std::unordered_map<std::string_view, std::vector<std::size_t>> by_series;
    for (std::size_t index = 0; index < sheet.frames.size(); ++index) {
        std::string_view series = series_of(sheet.frames[index].name);
        // With --split-tags, Aseprite names them "title #tag n".
        if (const std::size_t mark = series.find(" #"); mark != std::string_view::npos) {
            series.remove_prefix(mark + 2);
        }
        by_series[series].push_back(index);
    }
    TagFrames result;
    for (const aseprite::Tag& tag : sheet.tags) {
        const auto found = by_series.find(tag.name);
        if (found == by_series.end() || std::ssize(found->second) != length_of(tag)) {
            return std::nullopt;
        }
        result.push_back(found->second);
    }
    return result;
}

/// Aseprite's default names show several sprites or layers, and no tag reaches beyond the longest of them.
bool is_mixed(const aseprite::Sheet& sheet) {
    std::unordered_map<std::string_view, std::int64_t> lengths;
    std::int64_t longest = 0;
    for (const aseprite::Frame& frame : sheet.frames) {
        if (aseprite_extension_size(frame.name) == 0 || frame.name.find('#') != std::string::npos) {
            return false;
        }
        longest = std::max(longest, ++lengths[series_of(frame.name)]);
    }
    const auto names_a_series = [&](const aseprite::Tag& tag) {
        return std::ranges::any_of(
            sheet.frames, [&](const aseprite::Frame& frame) { return frame.name.find(tag.name) != std::string::npos; });
    };
    return lengths.size() > 1 && std::ranges::max(sheet.tags, {}, &aseprite::Tag::to).to < longest &&
           !names_a_series(sheet.tags[0]);
}

} // namespace

TagFrames resolve_tag_frames(const aseprite::Sheet& sheet, const Reporter& report) {
    constexpr std::int64_t most_frames = std::int64_t{1} << 22U;
    std::int64_t total = 0;
    for (const aseprite::Tag& tag : sheet.tags) {
        total += std::clamp<std::int64_t>(length_of(tag), 0, std::ssize(sheet.frames));
        if (total > most_frames) {
            report(Rule::over_limit, tag.at, "the tags cover more than the limit of {} frames in all", most_frames);
            return TagFrames(sheet.tags.size());
        }
    }
    if (std::optional<TagFrames> by_name = frames_by_name(sheet)) {
        return std::move(*by_name);
    }
    if (is_mixed(sheet)) {
        report(Rule::sheet_mixed, sheet.tags[0].at,
               "the sheet holds several sprites or layers, and its tags do not say which they belong to")
            .help = "export each on its own, or name the frames after their tags";
    }
    TagFrames result;
    for (const aseprite::Tag& tag : sheet.tags) {
        std::vector<std::size_t>& frames = result.emplace_back();
        if (tag.from < 0 || tag.to < tag.from || tag.to >= std::ssize(sheet.frames)) {
            report(Rule::sheet_tag_range, tag.at, "`{}` runs from frame {} to {}, but the sheet has {}", tag.name,
                   tag.from, tag.to, counted(sheet.frames.size(), "frame"))
                .help = "export every frame, without --ignore-empty or a single tag";
        } else {
            frames.resize(static_cast<std::size_t>(length_of(tag)));
            std::iota(frames.begin(), frames.end(), tag.from);
        }
    }
    return result;
}

} // namespace animc::sprites
