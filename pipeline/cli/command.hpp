#pragma once

#include "formats/common/text.hpp"
#include "pipeline/failure.hpp"

#include <map>

namespace animc {

struct Option {
    std::string_view name;  // "output,o" also gives -o
    std::string_view value; // what it takes; empty for a switch
    std::string_view help;
};

/// A parsed command line. A wrong value is a usage error.
class Arguments {
public:
    std::vector<std::string> operands;
    std::map<std::string, std::vector<std::string>, std::less<>> options;

    [[nodiscard]] bool has(std::string_view name) const { return options.contains(name); }
    [[nodiscard]] std::span<const std::string> all(std::string_view name) const;
    /// The last, if the option was given more than once.
    [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
    [[nodiscard]] std::string required(std::string_view name) const;
    [[nodiscard]] std::optional<std::size_t> choice(std::string_view name,
                                                    std::span<const std::string_view> choices) const;

    template <typename Number> [[nodiscard]] std::optional<Number> number(std::string_view name) const {
        const std::optional<std::string> given = text(name);
        const std::optional<Number> value = given ? parse_number<Number>(*given) : std::nullopt;
        if (given && (!value || given->starts_with('-'))) {
            throw usage_error("--{} takes a{} number from 0 up, not `{}`", name,
                              std::is_integral_v<Number> ? " whole" : "", *given);
        }
        return value;
    }
};

struct Command {
    static constexpr std::size_t any_number = SIZE_MAX;

    std::string_view name, operands, summary, example;
    std::size_t least_operands, most_operands;
    std::vector<Option> options;
    ExitStatus (*run)(const Arguments&);
};

Arguments parse_arguments(const Command& command, const std::vector<std::string>& words);
std::string help_text(const Command& command);

Command build_command();
Command check_command();
Command watch_command();
Command init_command();
Command explain_command();
Command list_command();
Command dump_command();
Command sample_command();
Command throw_command();
Command frames_command();
Command report_command();
Command diff_command();
Command extract_command();
Command verify_command();
Command compile_command();
Command link_command();

} // namespace animc
