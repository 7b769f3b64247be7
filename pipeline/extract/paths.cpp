#include "pipeline/extract/paths.hpp"

#include "formats/common/encoding.hpp"
#include "formats/common/text.hpp"

#include <array>

namespace animc::extract {
namespace {

constexpr std::size_t longest_part = 200;
constexpr std::size_t longest_folder = 600;
constexpr std::array<std::string_view, 5> endings{"", ".anim.yaml", ".omf", ".glb", ".png"};

bool is_windows_device(std::string_view part) {
    const std::string name = lowered(trim(part.substr(0, part.find('.'))));
    const bool is_port = name.size() == 4 && is_digit(name[3]) && (name.starts_with("com") || name.starts_with("lpt"));
    return is_port || name == "con" || name == "prn" || name == "aux" || name == "nul";
}

std::string safe_part(std::string_view part) {
    std::string safe(part.substr(0, longest_part));
    const bool is_utf8 = as_utf8(safe) == safe;
    for (char& c : safe) {
        const auto byte = static_cast<unsigned char>(c);
        const bool is_special = std::string_view("/\\:*?\"<>|\x7F").find(c) != std::string_view::npos;
        c = byte < ' ' || is_special || (byte >= 0x80 && !is_utf8) ? '_' : c;
    }
    // A search for sources passes over a name that starts with a dot, and Windows drops a last dot or space.
    if (safe.empty() || safe.front() == '.' || is_windows_device(safe)) {
        safe.insert(0, "_");
    }
    return safe.back() == '.' || safe.back() == ' ' ? safe + '_' : safe;
}

} // namespace

std::string Paths::shared(std::string_view name) {
    std::string path;
    for (std::size_t start = 0; start <= name.size();) {
        // What lies too deep becomes one part.
        const std::size_t end =
            path.size() > longest_folder ? name.size() : std::min(name.find('/', start), name.size());
        const auto [known, is_new] = by_name_.try_emplace(std::string(name.substr(0, end)));
        if (is_new) {
            known->second = claim(path, name.substr(start, end - start));
        }
        path = known->second;
        start = end + 1;
    }
    return path;
}

std::string Paths::fresh(std::string_view name) {
    const std::size_t slash = name.rfind('/');
    return claim(slash == std::string_view::npos ? "" : shared(name.substr(0, slash)), name.substr(slash + 1));
}

std::string Paths::claim(const std::string& folder, std::string_view part) {
    const std::string wanted = (folder.empty() ? "" : folder + '/') + safe_part(part);
    for (std::size_t& tries = tries_[lowered(wanted)];;) {
        std::string path = ++tries == 1 ? wanted : fmt::format("{}~{}", wanted, tries);
        const auto key = [folded = lowered(path)](std::string_view ending) { return folded + std::string(ending); };
        if (std::ranges::none_of(endings, [&](std::string_view ending) { return taken_.contains(key(ending)); })) {
            std::ranges::transform(endings, std::inserter(taken_, taken_.end()), key);
            return path;
        }
    }
}

} // namespace animc::extract
