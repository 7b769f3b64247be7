#pragma once

#include "compiler/model/rules.hpp"
#include "formats/common/format_error.hpp"

namespace animc {

/// Replaces a range of the diagnostic's file.
struct Edit {
    Span at;
    std::string text;

    auto operator<=>(const Edit&) const = default;
};

/// A finding. Its level, line and column depend on the project and the file's text, and are added when it is shown.
struct Diagnostic {
    Rule rule{};
    std::string file; // from the root
    Span at;
    std::string message;
    std::string help;
    Span quote;                       // in a binary file, the text around `at` that is worth showing
    std::optional<Edit> fix;          // leaves the pack as it is
    std::optional<Edit> gameplay_fix; // changes it
};

using Diagnostics = std::vector<Diagnostic>;

/// Adds diagnostics about one file to a list.
class Reporter {
public:
    Reporter(Diagnostics& list, std::string file) : list_(&list), file_(std::move(file)) {}

    [[nodiscard]] const std::string& file() const { return file_; }

    /// The result stays valid until the next report.
    template <typename... Arguments>
    Diagnostic& operator()(Rule rule, Span at, fmt::format_string<Arguments...> message,
                           Arguments&&... arguments) const {
        return add(rule, at, fmt::format(message, std::forward<Arguments>(arguments)...));
    }

    /// Reports a reader's errors, and says whether what it read can still be compiled.
    [[nodiscard]] bool accept(const FormatErrors& errors) const;

private:
    [[nodiscard]] Diagnostic& add(Rule rule, Span at, std::string message) const;

    Diagnostics* list_;
    std::string file_;
};

/// Source text for a message: cut short if it is long.
std::string excerpt(std::string_view text);

/// "1 frame", "2 frames".
std::string counted(std::size_t count, std::string_view noun);

} // namespace animc
