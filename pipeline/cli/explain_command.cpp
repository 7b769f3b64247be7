#include "compiler/model/diagnostic.hpp"
#include "formats/omf/animation_string.hpp"
#include "pipeline/cli/command.hpp"
#include "pipeline/output/terminal.hpp"

namespace animc {
namespace {

constexpr std::string_view zc_meaning = "Not a tag, and ignored; probably meant as zp";

std::string wrapped(std::string_view text, std::size_t width) {
    std::string result;
    std::size_t column = 0;
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
        const bool fits = column + 1 + word.size() <= width;
        result.append(column == 0 ? "" : fits ? " " : "\n").append(word);
        column = (column == 0 || !fits ? 0 : column + 1) + word.size();
    }
    return result;
}

std::string indented(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        result += fmt::format("    {}\n", take_line(text));
    }
    return result;
}

std::string level_text(const RuleInfo& rule) {
    return fmt::format("{}{}", name_of(rule.level), rule.fixed ? ", always" : "");
}

std::string rule_body(const RuleInfo& rule, std::size_t width) {
    return fmt::format("{}\n\nBad:\n\n{}\nGood:\n\n{}",
                       wrapped(fmt::format("{}. {}", rule.summary, rule.reason), width), indented(rule.bad),
                       indented(rule.good));
}

std::string range_text(const omf::TagInfo& tag) {
    return !tag.takes_value ? "" : tag.most == INT16_MAX ? "any" : fmt::format("{} to {}", tag.least, tag.most);
}

std::string rules_page() {
    std::string page = "# Rules\n\n`animc explain --reference rules` writes this page from `configs/rules.yaml`. "
                       "[Checking](checking.md) says how to set\n"
                       "levels. A rule that is always an error marks input that cannot be compiled.\n\n| Rule | Level "
                       "| Finds |\n|---|---|---|\n";
    for (const RuleInfo& rule : all_rules()) {
        page += fmt::format("| [{0}](#{0}) | {1} | {2} |\n", rule.name, level_text(rule), rule.summary);
    }
    for (const RuleInfo& rule : all_rules()) {
        page += fmt::format("\n## {}\n\n{}", rule.name, rule_body(rule, 120));
    }
    return page;
}

std::string tags_page() {
    std::string page = "# One Must Fall tags\n\n`animc explain --reference tags` writes this page from "
                       "`configs/omf-tags.yaml`. A tag with no range takes no value.\n\n"
                       "| Tag | Value | Meaning |\n|---|---|---|\n";
    for (const omf::TagInfo& tag : omf::tag_table) {
        page += fmt::format("| `{}` | {} | {} |\n", tag.name, range_text(tag), tag.meaning);
    }
    return page;
}

std::string string_text(std::string_view text, const omf::AnimationString& string) {
    std::map<std::size_t, std::string> lines;
    const auto add = [&](Span at, std::string_view meaning) {
        lines[at.offset] += fmt::format("  {:<8} {}\n", printable(text.substr(at.offset, at.length)), meaning);
    };
    std::int64_t tick = 0;
    for (const omf::Frame& frame : string.frames) {
        const std::span<const omf::Tag> tags = string.tags_of(frame);
        lines[tags.empty() ? frame.offset : tags[0].offset] =
            fmt::format("frame {}, from tick {}\n", &frame - string.frames.data(), tick);
        for (std::size_t index = 0; index < tags.size(); ++index) {
            const omf::Tag& tag = tags[index];
            if (tag.id != omf::TagId::ignored) {
                const bool is_bare = tag.written == omf::Written::without_digits;
                add(tag.at(),
                    fmt::format("{}{}", info(tag.id).meaning,
                                is_bare ? fmt::format(" (no value, so {})", info(tag.id).omitted_value) : ""));
            } else if (text.substr(tag.offset, 2) == "zc" && index + 1 < tags.size() &&
                       tags[index + 1].id == omf::TagId::ignored) {
                add({tags[index++].offset, 2}, zc_meaning);
            } else {
                add(tag.at(), "Not a tag, and ignored");
            }
        }
        add(frame.at(),
            fmt::format("Shows sprite {} for {} tick{}", frame.sprite, frame.ticks, frame.ticks == 1 ? "" : "s"));
        tick += frame.ticks;
    }
    for (const omf::Skip& skip : string.skips) {
        lines[skip.at.offset] = "lost\n";
        add(skip.at, "The game skips this");
    }
    std::string result;
    for (const auto& [offset, line] : lines) {
        result += line;
    }
    return result;
}

std::string explain(std::string_view subject) {
    if (const std::optional<Rule> rule = find_rule(subject)) {
        return fmt::format("{} ({})\n\n{}", subject, level_text(info(*rule)), rule_body(info(*rule), 80));
    }
    if (const std::optional<omf::TagId> id = omf::find_tag(subject)) {
        const omf::TagInfo& tag = info(*id);
        return fmt::format("{}: {}.\n{}\n", subject, tag.meaning,
                           tag.takes_value ? "Value: " + range_text(tag) : "It takes no value.");
    }
    if (subject == "zc") {
        return fmt::format("zc: {}.\n", zc_meaning);
    }
    // Every frame has a capital letter, and no rule's name has.
    if (std::ranges::none_of(subject, is_upper)) {
        std::vector<std::string_view> names(all_rules().size());
        std::ranges::transform(all_rules(), names.begin(), &RuleInfo::name);
        throw usage_error("`{}` is not a rule, a tag or a string with a frame{}", subject, suggestion(subject, names));
    }
    omf::AnimationString string;
    lex(subject, string);
    return string_text(subject, string);
}

ExitStatus run_explain(const Arguments& arguments) {
    constexpr std::array<std::string_view, 2> pages{"rules", "tags"};
    if (const std::optional<std::size_t> page = arguments.choice("reference", pages)) {
        print(*page == 0 ? rules_page() : tags_page());
    } else if (!arguments.operands.empty()) {
        print(explain(arguments.operands[0]));
    } else {
        std::string list;
        for (const RuleInfo& rule : all_rules()) {
            list += fmt::format("{:<27} {:<8} {}\n", rule.name, name_of(rule.level), rule.summary);
        }
        print(list);
    }
    return ExitStatus::success;
}

} // namespace

Command explain_command() {
    return {"explain",
            "[RULE | TAG | STRING]",
            "Explain a rule, or take a One Must Fall string apart",
            "animc explain 'x+4zcubs21l50zpB2'",
            0,
            1,
            {{"reference", "rules|tags", "Print a whole reference page, in Markdown"}},
            run_explain};
}

} // namespace animc
