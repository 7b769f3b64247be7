#include "compiler/compilation.hpp"

#include "formats/common/text.hpp"

#include <filesystem>

namespace animc {

std::string resolve_path(std::string_view from, std::string written) {
    // A drive letter means the author's own machine, where only the file's name can still be right.
    if (written.size() > 1 && written[1] == ':') {
        written = file_name(written);
    }
    std::ranges::replace(written, '\\', '/');
    return (std::filesystem::path(from).parent_path() / written).lexically_normal().generic_string();
}

Content& Compilation::add_asset(std::string name, animpack_kind kind, Span at) {
    std::ranges::replace(name, '\0', ' ');
    const auto holder_of_name = [&] {
        return assets_by_name_.find(std::hash<std::string>()(name),
                                    [&](std::uint32_t asset) { return unit.assets[asset].name == name; });
    };
    if (const std::optional<std::uint32_t> holder = holder_of_name()) {
        const std::string& taken = unit.assets[*holder].name;
        do {
            name = fmt::format("{}~{}", taken, ++repeats_[*holder] + 1);
        } while (holder_of_name());
        report(Rule::repeated_name, at, "`{}` is already taken, so this one is `{}`", taken, name);
    }
    assets_by_name_.add(std::hash<std::string>()(name), asset_count());
    if (kind == ANIMPACK_SKELETON) {
        skeleton_assets_.push_back(asset_count());
    }
    return unit.assets.emplace_back(Asset{std::move(name), kind, at, {}}).content;
}

Content& Compilation::add_member(std::string_view member, animpack_kind kind, Span at) {
    std::string name;
    name.reserve(prefix.size() + member.size());
    name.append(prefix).append(member);
    return add_asset(std::move(name), kind, at);
}

std::variant<File, Unreadable> Compilation::find_file(std::string_view from, std::span<const std::string> paths) {
    std::optional<Unreadable> first_failure;
    for (const std::string& path : paths) {
        std::variant<File, Unreadable> result = files_.read(resolve_path(from, path));
        if (const File* file = std::get_if<File>(&result)) {
            const std::optional<Unreadable> pointer = lfs_pointer(*file);
            return pointer ? *pointer : result;
        }
        first_failure = first_failure.value_or(std::get<Unreadable>(result));
    }
    return first_failure.value();
}

std::optional<File> Compilation::require_file(const Reporter& from, Span at, std::span<const std::string> paths,
                                              std::string_view help) {
    std::variant<File, Unreadable> result = find_file(from.file(), paths);
    if (const Unreadable* failure = std::get_if<Unreadable>(&result)) {
        from(failure->rule, at, "{}", failure->reason).help = help;
        return std::nullopt;
    }
    return std::get<File>(std::move(result));
}

std::optional<File> Compilation::find_optional_file(std::string_view from, std::span<const std::string> paths) {
    for (const std::string& written : paths) {
        if (const std::string path = resolve_path(from, written); files_.may_exist(path)) {
            if (std::variant<File, Unreadable> result = files_.read(path); std::holds_alternative<File>(result)) {
                return std::get<File>(std::move(result));
            }
        }
    }
    return std::nullopt;
}

std::optional<Unreadable> lfs_pointer(const File& file) {
    if (!file.bytes.starts_with("version https://git-lfs")) {
        return std::nullopt;
    }
    return Unreadable{
        Rule::lfs_pointer,
        fmt::format("`{}` is a Git LFS pointer, not the file itself; run `git lfs pull`", file_name(file.path))};
}

std::string_view without_extension(std::string_view path) {
    const std::size_t dot = file_name(path).rfind('.');
    return dot == std::string_view::npos ? path : path.substr(0, path.size() - file_name(path).size() + dot);
}

} // namespace animc
