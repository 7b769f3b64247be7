#include "pipeline/diff/pairing.hpp"

#include "pipeline/diff/movesets.hpp"
#include "pipeline/diff/poses.hpp"

#include <algorithm>
#include <list>
#include <map>
#include <unordered_map>

namespace animc::diff {
namespace {

/// Without its references to other assets, which may have been renamed with it.
std::uint64_t content_digest(const PackFile& pack, animpack_asset asset, std::uint32_t kind) {
    const Side side{pack, {}};
    switch (kind) {
    case ANIMPACK_CLIP: return digest_of(describe_clip(side, asset, Pixels::ignored));
    case ANIMPACK_MOTION: return digest_of(describe_motion(side, asset, Bones::ignored));
    case ANIMPACK_SKELETON: return digest_of(describe_skeleton(pack.get(animpack_get_skeleton, asset)));
    case ANIMPACK_IMAGE: return digest_of(describe_image(pack.get(animpack_get_image, asset), Pixels::compared));
    case ANIMPACK_FIGHTER:
    case ANIMPACK_SCENE: return digest_of(describe_bank(side, asset));
    default: return 0;
    }
}

std::string_view member_of(std::string_view name) {
    return name.substr(name.rfind('/') + 1);
}

/// What is left of two names without the last parts that they share: a/x/jab and b/x/jab give a/ and b/.
std::pair<std::string_view, std::string_view> differing_folders(std::string_view was, std::string_view now) {
    while (member_of(was) == member_of(now) && was != member_of(was) && now != member_of(now)) {
        const std::string_view old_folder = was.substr(0, was.rfind('/'));
        const std::string_view new_folder = now.substr(0, now.rfind('/'));
        if (member_of(old_folder) != member_of(new_folder) || old_folder == member_of(old_folder) ||
            new_folder == member_of(new_folder)) {
            return {was.substr(0, old_folder.size() + 1), now.substr(0, new_folder.size() + 1)};
        }
        was = old_folder;
        now = new_folder;
    }
    return {};
}

class Matcher {
public:
    Matcher(const PackFile& before, const PackFile& after, const Workers& workers)
        : before_(before), after_(after), workers_(workers) {
        for (const auto& [pack, infos] : {std::pair(&before, &pairing.before), std::pair(&after, &pairing.after)}) {
            infos->reserve(pack->asset_count());
            for (animpack_asset asset = 0; asset < pack->asset_count(); ++asset) {
                infos->push_back(pack->describe(asset));
            }
        }
        pairing.old_of.assign(after.asset_count(), ANIMPACK_NONE);
        pairing.new_of.assign(before.asset_count(), ANIMPACK_NONE);
    }

    Pairing pairing;

    void by_name() {
        for (animpack_asset was = 0; was < pairing.before.size(); ++was) {
            const char* name = pairing.before[was].name;
            const bool stays = was < pairing.after.size() && std::string_view(name) == pairing.after[was].name;
            try_pair(was, stays ? was : animpack_find(after_.handle(), name));
        }
    }

    /// Movesets go second, as they hold little but the names of motions.
    void by_content(bool movesets) {
        const std::vector<animpack_asset> removed = unpaired(pairing.new_of, pairing.before, movesets);
        const std::vector<animpack_asset> added = unpaired(pairing.old_of, pairing.after, movesets);
        if (removed.empty() || added.empty()) {
            return;
        }
        const auto was = digests({before_, pairing.current_names()}, removed);
        const auto now = digests({after_, pairing.new_names()}, added);
        // Among equal assets, those that kept the last part of their name belong together.
        for (const bool keeps_member : {true, false}) {
            std::map<std::pair<std::uint64_t, std::string_view>, std::list<animpack_asset>> candidates;
            const auto key = [keeps_member](std::uint64_t digest, const animpack_info& info) {
                return std::pair(digest + info.kind, keeps_member ? member_of(info.name) : "");
            };
            for (std::size_t index = 0; index < added.size(); ++index) {
                if (pairing.old_of[added[index]] == ANIMPACK_NONE) {
                    candidates[key(now[index], pairing.after[added[index]])].push_back(added[index]);
                }
            }
            for (std::size_t index = 0; index < removed.size(); ++index) {
                if (pairing.new_of[removed[index]] == ANIMPACK_NONE) {
                    take_first_equal(removed[index], candidates[key(was[index], pairing.before[removed[index]])]);
                }
            }
            if (keeps_member) {
                by_folder();
            }
        }
    }

private:
    void try_pair(animpack_asset was, animpack_asset now) {
        if (now != ANIMPACK_NONE && pairing.old_of[now] == ANIMPACK_NONE &&
            pairing.before[was].kind == pairing.after[now].kind) {
            pairing.old_of[now] = was;
            pairing.new_of[was] = now;
        }
    }

    static std::vector<animpack_asset> unpaired(std::span<const animpack_asset> partners,
                                                std::span<const animpack_info> infos, bool movesets) {
        std::vector<animpack_asset> assets;
        for (animpack_asset asset = 0; asset < partners.size(); ++asset) {
            if (partners[asset] == ANIMPACK_NONE && (infos[asset].kind == ANIMPACK_MOVESET) == movesets) {
                assets.push_back(asset);
            }
        }
        return assets;
    }

    [[nodiscard]] std::vector<std::uint64_t> digests(const Side& side, std::span<const animpack_asset> assets) const {
        std::vector<std::uint64_t> found(assets.size());
        workers_.for_each(assets.size(), [&](std::size_t index) {
            const std::uint32_t kind = side.pack.describe(assets[index]).kind;
            found[index] = kind == ANIMPACK_MOVESET ? moveset_digest(side, assets[index])
                                                    : content_digest(side.pack, assets[index], kind);
        });
        return found;
    }

    /// A motion's keys are in no digest, so they are compared here, with only so many rivals.
    void take_first_equal(animpack_asset was, std::list<animpack_asset>& candidates) {
        constexpr std::size_t most_tries = 16;
        auto candidate = candidates.begin();
        for (std::size_t tries = 0; candidate != candidates.end() && tries < most_tries; ++candidate, ++tries) {
            if (pairing.before[was].kind != ANIMPACK_MOTION ||
                compare_poses(before_, was, after_, *candidate).empty()) {
                try_pair(was, *candidate);
                candidates.erase(candidate);
                return;
            }
        }
    }

    /// Finds what was edited as well as moved.
    void by_folder() {
        std::unordered_map<std::string_view, std::string_view> moved;
        for (animpack_asset was = 0; was < pairing.before.size(); ++was) {
            if (const animpack_asset now = pairing.new_of[was]; now != ANIMPACK_NONE) {
                const auto folders = differing_folders(pairing.before[was].name, pairing.after[now].name);
                if (folders.first != folders.second) {
                    moved.insert(folders);
                }
            }
        }
        for (animpack_asset was = 0; was < pairing.before.size(); ++was) {
            const std::string_view name = pairing.before[was].name;
            for (std::size_t slash = name.find('/'); slash < name.size() && pairing.new_of[was] == ANIMPACK_NONE;
                 slash = name.find('/', slash + 1)) {
                if (const auto folder = moved.find(name.substr(0, slash + 1)); folder != moved.end()) {
                    const std::string guess = std::string(folder->second).append(name.substr(slash + 1));
                    try_pair(was, animpack_find(after_.handle(), guess.c_str()));
                }
            }
        }
    }

    const PackFile& before_;
    const PackFile& after_;
    const Workers& workers_;
};

} // namespace

std::vector<std::string_view> Pairing::current_names() const {
    std::vector<std::string_view> names(before.size());
    std::ranges::transform(before, new_of, names.begin(), [this](const animpack_info& info, animpack_asset now) {
        return now == ANIMPACK_NONE ? info.name : after[now].name;
    });
    return names;
}

std::vector<std::string_view> Pairing::new_names() const {
    std::vector<std::string_view> names(after.size());
    std::ranges::transform(after, names.begin(), &animpack_info::name);
    return names;
}

Pairing pair_assets(const PackFile& before, const PackFile& after, const Workers& workers) {
    Matcher matcher(before, after, workers);
    matcher.by_name();
    matcher.by_content(false);
    matcher.by_content(true);
    return std::move(matcher.pairing);
}

} // namespace animc::diff
