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

/// A frame's name less its extension, split at its last separator if a number follows that.
struct FrameName {
    std::string_view series, number;
};

FrameName split(std::string_view name) {
    name.remove_suffix(ends_ignoring_case(name, ".png") ? 4 : aseprite_extension_size(name));
    std::string_view series = name;
    while (!series.empty() && is_digit(series.back())) {
        series.remove_suffix(1);
    }
    const bool has_separator = !series.empty() && series.size() < name.size() &&
                               std::string_view(" _-:./#").find(series.back()) != std::string_view::npos;
    return has_separator ? FrameName{series.substr(0, series.size() - 1), name.substr(series.size())} : FrameName{name};
}

bool has_default_names(const aseprite::Sheet& sheet) {
    return std::ranges::all_of(sheet.frames, aseprite_extension_size, &aseprite::Frame::name);
}

/// The frames that carry one name, and how many the tags of that name cover.
struct Series {
    std::vector<std::size_t> frames;
    std::int64_t wanted = 0;
    bool is_split_by_tag = false;
};

using SeriesByName = std::unordered_map<std::string_view, Series>;

SeriesByName gather_series(const aseprite::Sheet& sheet) {
    SeriesByName all;
    for (std::size_t index = 0; index < sheet.frames.size(); ++index) {
        const std::string_view name = split(sheet.frames[index].name).series;
        // With --split-tags, Aseprite names them "title #tag n".
        const std::size_t mark = name.find(" #");
        Series& series = all[mark == std::string_view::npos ? name : name.substr(mark + 2)];
        series.frames.push_back(index);
        series.is_split_by_tag = mark != std::string_view::npos;
    }
    for (const aseprite::Tag& tag : sheet.tags) {
        if (const auto found = all.find(tag.name); found != all.end()) {
            found->second.wanted += length_of(tag);
        }
    }
    return all;
}

/// Tags of one name take its frames in turn.
std::optional<TagFrames> frames_by_name(const aseprite::Sheet& sheet, const SeriesByName& all) {
    const auto is_matched = [&all](const aseprite::Tag& tag) {
        const auto found = all.find(tag.name);
        return found != all.end() && length_of(tag) > 0 && std::ssize(found->second.frames) == found->second.wanted;
    };
    if (!std::ranges::all_of(sheet.tags, is_matched)) {
        return std::nullopt;
    }
    TagFrames result;
    std::unordered_map<std::string_view, std::int64_t> taken;
    for (const aseprite::Tag& tag : sheet.tags) {
        const auto end = all.at(tag.name).frames.begin() + (taken[tag.name] += length_of(tag));
        result.emplace_back(end - length_of(tag), end);
    }
    return result;
}

/// Whether Aseprite's default names show several sprites or layers, of which the tags' ranges would pick the first.
bool is_mixed(const aseprite::Sheet& sheet, const SeriesByName& all) {
    if (!has_default_names(sheet)) {
        return false;
    }
    std::int64_t longest = 0;
    std::size_t named_after_a_tag = 0;
    bool is_split_by_tag = false;
    for (const auto& [name, series] : all) {
        if (series.is_split_by_tag && series.wanted > 0 && std::ssize(series.frames) > series.wanted) {
            return true;
        }
        is_split_by_tag = is_split_by_tag || series.is_split_by_tag;
        longest = std::max(longest, std::ssize(series.frames));
        named_after_a_tag += name.find(sheet.tags[0].name) != std::string_view::npos ? 1U : 0U;
    }
    // A word that is in all the names is the title, not the tag.
    const bool names_follow_tags = is_split_by_tag || (named_after_a_tag > 0 && named_after_a_tag < all.size());
    return all.size() > 1 && !names_follow_tags && std::ranges::max(sheet.tags, {}, &aseprite::Tag::to).to < longest;
}

/// Each frame's place on the source's timeline, if the default names of one sprite show that frames were left out, as
/// by --ignore-empty. Otherwise none.
std::vector<std::int32_t> numbers_with_gaps(const aseprite::Sheet& sheet, const SeriesByName& all) {
    // Some versions of 1.2 closed the gaps in the ranges too, which then end with the sheet.
    if (all.size() != 1 || !has_default_names(sheet) ||
        std::ranges::max(sheet.tags, {}, &aseprite::Tag::to).to == std::ssize(sheet.frames) - 1) {
        return {};
    }
    std::vector<std::int32_t> numbers;
    for (const aseprite::Frame& frame : sheet.frames) {
        const std::optional<std::int32_t> number = parse_number<std::int32_t>(split(frame.name).number);
        if (!number || (!numbers.empty() && *number <= numbers.back())) {
            return {};
        }
        numbers.push_back(*number);
    }
    return numbers.back() - numbers.front() >= std::ssize(numbers) ? numbers : std::vector<std::int32_t>();
}

/// Where a tag's frames start in the sheet, if they are all there.
std::optional<std::int64_t> start_of(const aseprite::Tag& tag, std::int64_t frame_count,
                                     std::span<const std::int32_t> numbers) {
    const std::int64_t first =
        numbers.empty() ? tag.from : std::ranges::lower_bound(numbers, tag.from) - numbers.begin();
    const std::int64_t last = first + length_of(tag) - 1;
    const bool is_whole = first >= 0 && first <= last && last < frame_count &&
                          (numbers.empty() || numbers[static_cast<std::size_t>(last)] == tag.to);
    return is_whole ? std::optional(first) : std::nullopt;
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
    const SeriesByName series = gather_series(sheet);
    if (std::optional<TagFrames> by_name = frames_by_name(sheet, series)) {
        return std::move(*by_name);
    }
    if (is_mixed(sheet, series)) {
        report(Rule::sheet_mixed, sheet.tags[0].at,
               "the sheet holds several sprites or layers, and its tags do not say which they belong to")
            .help = "export each on its own, or name the frames after their tags";
    }
    const std::vector<std::int32_t> numbers = numbers_with_gaps(sheet, series);
    TagFrames result;
    for (const aseprite::Tag& tag : sheet.tags) {
        std::vector<std::size_t>& frames = result.emplace_back();
        if (const std::optional<std::int64_t> first = start_of(tag, std::ssize(sheet.frames), numbers)) {
            frames.resize(static_cast<std::size_t>(length_of(tag)));
            std::iota(frames.begin(), frames.end(), static_cast<std::size_t>(*first));
        } else {
            report(Rule::sheet_tag_range, tag.at, "`{}` runs from frame {} to {}, but the sheet {}", tag.name, tag.from,
                   tag.to, numbers.empty() ? "has " + counted(sheet.frames.size(), "frame") : "lacks some of them")
                .help = "export every frame, without --ignore-empty or a single tag";
        }
    }
    return result;
}

} // namespace animc::sprites
