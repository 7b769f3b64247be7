#include "pipeline/diagnostics/locator.hpp"

#include "formats/common/encoding.hpp"
#include "formats/common/text.hpp"
#include "pipeline/output/terminal.hpp"

#include <functional>

namespace animc {
namespace {

bool continues_character(char byte) {
    return (byte & 0xC0) == 0x80;
}

std::size_t count_characters(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(as_utf8(text), std::not_fn(continues_character)));
}

std::size_t character_start(std::string_view text, std::size_t offset) {
    offset = std::min(offset, text.size());
    for (int steps = 0; steps < 3 && offset > 0 && offset < text.size() && continues_character(text[offset]); ++steps) {
        --offset;
    }
    return offset;
}

std::string shown(std::string_view text) {
    std::string spaced(text);
    std::ranges::replace(spaced, '\t', ' ');
    return printable(spaced);
}

} // namespace

void Locator::advance_to(std::size_t offset) {
    while (position_.line == 0 || (offset >= text_.size() - rest_.size() && line_end_ < text_.size())) {
        offset_ = line_start_ = text_.size() - rest_.size();
        line_end_ = line_start_ + take_line(rest_).size();
        position_ = {position_.line + 1, 1};
        cells_ = 0;
    }
    std::string_view passed = text_.substr(offset_, std::min(offset, line_end_) - offset_);
    offset_ += passed.size();
    position_.column += count_characters(passed);
    for (std::size_t tab = 0; (tab = passed.find('\t')) != std::string_view::npos; passed.remove_prefix(tab + 1)) {
        cells_ = (cells_ + display_width(as_utf8(passed.substr(0, tab)))) / 8 * 8 + 8;
    }
    cells_ += display_width(as_utf8(passed));
}

std::string_view Locator::place(Finding& finding) {
    advance_to(std::min(finding.diagnostic.at.offset, text_.size()));
    const std::string_view line = text_.substr(line_start_, line_end_ - line_start_);
    const Span at{offset_ - line_start_, std::min(finding.diagnostic.at.length, line_end_ - offset_)};
    finding.position = position_;
    finding.display_column = cells_ + 1;
    finding.end_column =
        position_.column + std::max<std::size_t>(count_characters(line.substr(at.offset, at.length)), 1);
    // A diagnostic about the file as a whole has nothing to point at.
    if (finding.diagnostic.at != Span{}) {
        finding.snippet = snippet_of(line, at);
    }
    constexpr std::size_t enough_to_tell_lines_apart = 24;
    return trim(trim(line.substr(0, at.offset)).substr(0, enough_to_tell_lines_apart));
}

Snippet snippet_of(std::string_view line, Span at) {
    constexpr std::size_t most_before = 60;
    constexpr std::size_t most_marked = 60;
    constexpr std::size_t most_after = 30;
    const std::size_t start = character_start(line, at.offset);
    const std::size_t first = character_start(line, start - std::min(start, most_before));
    const std::size_t end = std::max(start, character_start(line, at.offset + std::min(at.length, most_marked)));
    const std::size_t last = character_start(line, end + most_after);
    return {(first > 0 ? "..." : "") + shown(line.substr(first, start - first)), shown(line.substr(start, end - start)),
            shown(line.substr(end, last - end)) + (last < line.size() ? "..." : "")};
}

} // namespace animc
