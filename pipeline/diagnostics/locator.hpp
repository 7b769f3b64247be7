#pragma once

#include "pipeline/diagnostics/finding.hpp"

namespace animc {

/// Turns offsets into lines and columns. Given findings in order, it passes over the text once, however long its lines.
class Locator {
public:
    explicit Locator(std::string_view text) : text_(text), rest_(text) {}

    /// Fills in the position and snippet. Returns the first few characters of the line, up to the place.
    std::string_view place(Finding& finding);

private:
    void advance_to(std::size_t offset);

    std::string_view text_;
    std::string_view rest_; // after the line at hand
    std::size_t offset_ = 0;
    std::size_t line_start_ = 0, line_end_ = 0;
    Position position_{0, 1};
    std::size_t cells_ = 0;
};

Snippet snippet_of(std::string_view line, Span at);

} // namespace animc
