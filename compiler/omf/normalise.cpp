#include "compiler/omf/normalise.hpp"

#include "formats/common/text.hpp"

namespace animc::omf {
namespace {

bool is_ignored(const Tag& tag) {
    return tag.id == TagId::ignored;
}

/// Whether some tags still read as themselves once their ignored letters are replaced. Such a letter can be all that
/// keeps two names apart, as in `uoe`.
bool reads_the_same(const Script& script, std::span<const Tag> tags, std::string_view zc_becomes) {
    std::string text;
    std::vector<TagId> expected;
    for (const Tag& tag : tags) {
        if (!is_ignored(tag)) {
            text += script.spelled(tag.at());
            expected.push_back(tag.id);
        } else if (script.spelled(tag.at()) == "zc" && !zc_becomes.empty()) {
            text += zc_becomes;
            expected.push_back(find_tag(zc_becomes).value());
        }
    }
    AnimationString edited;
    lex(text + "A1", edited);
    return std::ranges::equal(edited.tags, expected, {}, &Tag::id);
}

void report_ignored(const Script& script, std::span<const Tag> tags) {
    const bool can_delete = script.editable && reads_the_same(script, tags, "");
    const bool can_correct = can_delete && reads_the_same(script, tags, "zp");
    const bool has_zp = std::ranges::find(tags, "zp"_id, &Tag::id) != tags.end();
    for (const Tag& tag : tags) {
        if (!is_ignored(tag)) {
            continue;
        }
        const std::string_view letters = script.spelled(tag.at());
        const bool is_zc = letters == "zc";
        Diagnostic& diagnostic =
            script.report(Rule::omf_ignored_tag, tag.at(), "`{}` is not a tag, and the game ignores it{}", letters,
                          is_zc ? "; did you mean `zp`?" : "");
        diagnostic.fix = can_delete ? script.edit(tag.at(), "") : std::nullopt;
        if (is_zc && has_zp) {
            diagnostic.help = "the frame already has `zp`, so remove `zc`";
        } else if (is_zc) {
            diagnostic.help =
                "`zp` would make the frame immune to projectiles; to keep the fight as it is, remove `zc`";
            diagnostic.gameplay_fix = can_correct ? script.edit(tag.at(), "zp") : std::nullopt;
        }
    }
}

/// Appends a frame's tags to `kept`, with `zc` joined and the project's map applied.
void map_tags(const Script& script, std::span<const Tag> tags, const Settings& settings, std::vector<Tag>& kept) {
    const auto& map = settings.omf_tag_map;
    for (std::size_t i = 0; i < tags.size(); ++i) {
        Tag tag = tags[i];
        if (is_ignored(tag) && i + 1 < tags.size() && is_ignored(tags[i + 1])) {
            const std::string_view pair = script.spelled({tag.offset, 2});
            if (pair == "zc" || map.contains(pair)) {
                tag.length = 2;
                ++i;
            }
        }
        if (const auto mapped = map.find(is_ignored(tag) ? script.spelled(tag.at()) : info(tag.id).name);
            mapped != map.end()) {
            if (mapped->second.empty()) {
                continue;
            }
            tag.id = find_tag(mapped->second).value();
        }
        kept.push_back(tag);
    }
}

void report_overflow(const Script& script, Written written, Span at, int value) {
    if (written == Written::beyond_16_bits) {
        script.report(Rule::omf_number_overflow, at, "`{}` does not fit in 16 bits, and is read as {}",
                      excerpt(script.spelled(at)), value);
    }
}

void fill_value(const Script& script, Tag& tag) {
    report_overflow(script, tag.written, tag.at(), tag.value);
    if (tag.written == Written::without_digits) {
        const TagInfo& known = info(tag.id);
        tag.value = static_cast<std::int16_t>(known.omitted_value);
        Diagnostic& diagnostic =
            script.report(Rule::omf_omitted_value, tag.at(), "`{}` has no value, so it is {}", known.name, tag.value);
        // OpenOMF and the wiki disagree about a bare x or y, so writing their value out is the author's choice.
        diagnostic.fix = tag.value == 0 ? script.edit({tag.at().end(), 0}, "0") : std::nullopt;
    }
}

/// All its bytes, as half a UTF-8 character would garble the message.
std::string_view first_character(std::string_view text) {
    return {text.begin(), std::find_if(text.begin() + 1, text.end(), [](char c) { return (c & 0xC0) != 0x80; })};
}

std::string_view help_with_unreadable(std::string_view rest, bool is_number) {
    if (is_number) {
        return "write a sprite letter as a capital; if these are tags, reorder them";
    }
    if (is_blank(rest[0]) || rest[0] == '"' || rest[0] == '\'') {
        return "write the string without blanks or quotes";
    }
    return "the game drops the frame's tags so far, and all up to the next `-`";
}

void report_skip(const Script& script, const Skip& skip) {
    const std::string_view skipped = script.spelled(skip.at);
    const std::string shown =
        excerpt(skipped.size() > 1 && skipped.ends_with('-') ? skipped.substr(0, skipped.size() - 1) : skipped);
    const bool is_separator = skip.cause == Skip::Cause::taken_as_separator;
    // Straight after a sprite letter, a dash is a sign.
    const bool follows_duration = is_separator && is_digit(script.text[skip.at.offset - 1]);
    if (std::ranges::none_of(skipped, is_letter)) {
        Diagnostic& diagnostic =
            script.report(Rule::omf_stray_text, skip.at, "`{}` means nothing here, and the game skips it", shown);
        const bool parts_frames = is_separator && skip.at.end() < script.text.size();
        if (!parts_frames || follows_duration) {
            diagnostic.fix = script.edit(skip.at, parts_frames ? "-" : "");
        }
    } else if (skip.cause == Skip::Cause::after_last_frame) {
        script.report(Rule::omf_lost_frame, skip.at, "`{}` is lost, because no sprite letter follows it", shown).help =
            "end the frame with a capital letter and a duration, such as `A2`";
    } else if (is_separator) {
        script
            .report(Rule::omf_lost_frame, skip.at, "`{}` is lost, because the game skips one character after a frame",
                    shown)
            .help = follows_duration ? "put one `-`, and nothing else, between frames"
                                     : "give the frame before it a duration, as in `A2`";
    } else {
        const std::string_view rest = script.text.substr(skip.culprit);
        const bool is_number = rest.size() > 1 && is_lower(rest[0]) && is_digit(rest[1]);
        script
            .report(Rule::omf_lost_frame, skip.at, "`{}` is lost, because the game cannot read its `{}`", shown,
                    is_number ? rest.substr(0, 2) : first_character(rest))
            .help = help_with_unreadable(rest, is_number);
    }
}

} // namespace

void normalise(Script& script, const Settings& settings) {
    AnimationString& string = script.string;
    std::vector<Tag> kept;
    kept.reserve(string.tags.size());
    for (Frame& frame : string.frames) {
        const std::size_t first = kept.size();
        map_tags(script, string.tags_of(frame), settings, kept);
        if (const std::span<Tag> tags = std::span(kept).subspan(first); std::ranges::any_of(tags, is_ignored)) {
            report_ignored(script, tags);
            kept.erase(std::remove_if(kept.end() - std::ssize(tags), kept.end(), is_ignored), kept.end());
        }
        for (Tag& tag : std::span(kept).subspan(first)) {
            fill_value(script, tag);
        }
        report_overflow(script, frame.written, frame.at(), frame.ticks);
        frame.first_tag = static_cast<std::uint32_t>(first);
        frame.tag_end = static_cast<std::uint32_t>(kept.size());
    }
    string.tags = std::move(kept);
    // A lone `!` is how the game's files say that an extra string keeps the main one.
    if (script.text != "!") {
        for (const Skip& skip : string.skips) {
            report_skip(script, skip);
        }
    }
}

} // namespace animc::omf
