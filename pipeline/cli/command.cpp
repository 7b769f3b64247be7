#include "pipeline/cli/command.hpp"

#include <boost/program_options.hpp>
#include <fmt/format.h>

namespace animc {
namespace {

namespace po = boost::program_options;

constexpr Option help_option{"help,h", "", "Show this help"};

std::string_view long_name(const Option& option) {
    return option.name.substr(0, option.name.find(','));
}

std::string help_line(const Option& option) {
    const bool has_letter = option.name.size() > long_name(option).size();
    const std::string spelling = fmt::format("{} --{} {}", has_letter ? fmt::format("-{},", option.name.back()) : "   ",
                                             long_name(option), option.value);
    return fmt::format("  {:<27} {}\n", spelling, option.help);
}

po::parsed_options parse_words(const Command& command, const po::options_description& known,
                               const std::vector<std::string>& words) {
    try {
        constexpr int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
        return po::command_line_parser(words).options(known).style(style).run();
    } catch (const po::unknown_option& error) {
        std::vector<std::string> spellings;
        for (const Option& option : command.options) {
            spellings.push_back(fmt::format("--{}", long_name(option)));
        }
        const std::vector<std::string_view> names(spellings.begin(), spellings.end());
        const std::string hint = suggestion(error.get_option_name(), names);
        throw usage_error("`animc {}` has no option `{}`{}", command.name, error.get_option_name(),
                          hint.empty() ? "; --help lists them" : hint);
    } catch (const po::invalid_command_line_syntax& error) {
        throw usage_error("{} {}", error.get_option_name(),
                          error.kind() == po::invalid_syntax::extra_parameter ? "takes no value" : "needs a value");
    } catch (const po::error& error) {
        throw usage_error("{}", error.what());
    }
}

} // namespace

std::span<const std::string> Arguments::all(std::string_view name) const {
    const auto found = options.find(name);
    return found == options.end() ? std::span<const std::string>() : found->second;
}

std::optional<std::string> Arguments::text(std::string_view name) const {
    return all(name).empty() ? std::nullopt : std::optional(all(name).back());
}

std::string Arguments::required(std::string_view name) const {
    if (!has(name)) {
        throw usage_error("--{} is required", name);
    }
    return all(name).back();
}

std::optional<std::size_t> Arguments::choice(std::string_view name, std::span<const std::string_view> choices) const {
    const std::optional<std::string> given = text(name);
    const auto found = given ? std::ranges::find(choices, *given) : choices.end();
    if (given && found == choices.end()) {
        throw usage_error("--{} takes one of {}, not `{}`", name, fmt::join(choices, ", "), *given);
    }
    return given ? std::optional(static_cast<std::size_t>(found - choices.begin())) : std::nullopt;
}

Arguments parse_arguments(const Command& command, const std::vector<std::string>& words) {
    po::options_description known;
    known.add_options()(std::string(help_option.name).c_str(), "");
    for (const Option& option : command.options) {
        const std::string name(option.name);
        option.value.empty() ? known.add_options()(name.c_str(), "")
                             : known.add_options()(name.c_str(), po::value<std::string>());
    }
    Arguments arguments;
    for (const po::option& given : parse_words(command, known, words).options) {
        std::vector<std::string>& values =
            given.position_key >= 0 ? arguments.operands : arguments.options[given.string_key];
        values.insert(values.end(), given.value.begin(), given.value.end());
    }
    const std::size_t count = arguments.operands.size();
    if (!arguments.has("help") && (count < command.least_operands || count > command.most_operands)) {
        throw usage_error("usage: animc {} {}", command.name, command.operands);
    }
    return arguments;
}

std::string help_text(const Command& command) {
    std::string text =
        fmt::format("{}.\n\nUsage: animc {} {}\n\nOptions:\n", command.summary, command.name, command.operands);
    for (const Option& option : command.options) {
        text += help_line(option);
    }
    return text + help_line(help_option) + fmt::format("\nExample:\n  {}\n", command.example);
}

} // namespace animc
