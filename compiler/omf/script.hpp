#pragma once

#include "compiler/model/diagnostic.hpp"
#include "formats/omf/animation_string.hpp"

namespace animc::omf {

/// An animation string on its way through the stages.
struct Script {
    const Reporter& reporter;
    bool editable; // it lies in a text file, which fixes can change
    std::string_view text;
    std::size_t offset = 0; // of the text in its file
    std::string label;      // names it in messages, where a line number cannot
    AnimationString string;

    [[nodiscard]] std::string_view spelled(Span at) const { return text.substr(at.offset, at.length); }

    /// Reports at a place in the string.
    template <typename... Arguments>
    Diagnostic& report(Rule rule, Span at, fmt::format_string<Arguments...> message, Arguments&&... arguments) const {
        Diagnostic& diagnostic =
            reporter(rule, {offset + at.offset, at.length}, message, std::forward<Arguments>(arguments)...);
        if (!editable) {
            diagnostic.message = fmt::format("{}: {}", label, diagnostic.message);
            diagnostic.quote = {offset, text.size()};
        }
        return diagnostic;
    }

    [[nodiscard]] std::optional<Edit> edit(Span at, std::string_view replacement) const {
        return editable ? std::optional(Edit{{offset + at.offset, at.length}, std::string(replacement)}) : std::nullopt;
    }
};

} // namespace animc::omf
