#include "pipeline/extract/plan.hpp"

#include "pipeline/extract/paths.hpp"
#include "pipeline/failure.hpp"

#include <algorithm>
#include <filesystem>
#include <numeric>

namespace animc::extract {
namespace {

/// With its slash; empty for a global name.
std::string_view folder_of(std::string_view name) {
    return name.substr(0, name.rfind('/') + 1);
}

/// Sets of assets that point at one another by their distance in the pack, and so must share a source.
class Groups {
public:
    explicit Groups(std::size_t count) : leaders_(count) { std::iota(leaders_.begin(), leaders_.end(), 0); }

    animpack_asset leader(animpack_asset asset) {
        while (leaders_[asset] != asset) {
            asset = leaders_[asset] = leaders_[leaders_[asset]];
        }
        return asset;
    }

    void join(animpack_asset asset, std::initializer_list<animpack_asset> others) {
        for (const animpack_asset other : others) {
            if (other < leaders_.size()) {
                const animpack_asset a = leader(asset);
                const animpack_asset b = leader(other);
                leaders_[std::max(a, b)] = std::min(a, b);
            }
        }
    }

private:
    std::vector<animpack_asset> leaders_;
};

/// What a group asks of its source.
struct Needs {
    std::string_view prefix;
    animpack_asset bank = ANIMPACK_NONE;
    animpack_asset atlas = ANIMPACK_NONE;
    bool has_clips = false;
    std::size_t source = 0;
};

class Planner {
public:
    explicit Planner(const PackFile& pack) : pack_(pack), groups_(pack.asset_count()), needs_(pack.asset_count()) {}

    Plan run() {
        const std::vector<animpack_asset> assets = pack_.select({});
        for (const animpack_asset asset : assets) {
            find_links(asset);
        }
        for (const animpack_asset asset : assets) {
            add_needs(needs_[asset], needs_[groups_.leader(asset)]);
        }
        for (const animpack_asset asset : assets) {
            if (groups_.leader(asset) == asset) {
                needs_[asset].source = choose_source(asset);
            }
            add_asset(asset, plan_.sources[needs_[groups_.leader(asset)].source]);
        }
        return std::move(plan_);
    }

private:
    void find_links(animpack_asset asset) {
        const animpack_info info = pack_.describe(asset);
        Needs& needs = needs_[asset];
        needs.prefix = folder_of(info.name);
        if (info.kind == ANIMPACK_CLIP) {
            const animpack_clip clip = pack_.get(animpack_get_clip, asset);
            pack_.require(clip.image == ANIMPACK_NONE || pack_.describe(clip.image).kind == ANIMPACK_IMAGE);
            groups_.join(asset, {clip.image, clip.is_omf ? clip.omf.bank : clip.sprite.next});
            needs.has_clips = !clip.is_omf;
            needs.atlas = clip.is_omf ? ANIMPACK_NONE : clip.image;
        } else if (info.kind == ANIMPACK_FIGHTER || info.kind == ANIMPACK_SCENE) {
            const animpack_omf_bank bank = pack_.get(animpack_get_omf_bank, asset);
            groups_.join(asset, {bank.sprites, bank.background});
            needs.bank = asset;
        }
    }

    static void add_needs(const Needs& member, Needs& group) {
        const auto common = std::ranges::mismatch(group.prefix, member.prefix).in1 - group.prefix.begin();
        group.prefix = folder_of(group.prefix.substr(0, static_cast<std::size_t>(common)));
        group.bank = std::min(group.bank, member.bank);
        group.atlas = std::min(group.atlas, member.atlas);
        group.has_clips = group.has_clips || member.has_clips;
    }

    /// A source has room for one bank and one atlas. Each global name gets its own, as in Oni.
    std::size_t choose_source(animpack_asset leader) {
        const Needs& needs = needs_[leader];
        const std::string_view name =
            needs.prefix.empty() ? pack_.describe(leader).name : needs.prefix.substr(0, needs.prefix.size() - 1);
        const auto [latest, is_first] = latest_.try_emplace(name);
        const auto has_room = [&needs](const SourcePlan& source) {
            return source.prefix == needs.prefix && (needs.bank == ANIMPACK_NONE || source.bank == ANIMPACK_NONE) &&
                   (!needs.has_clips || source.clips.empty() || source.atlas == needs.atlas);
        };
        if (is_first || !has_room(plan_.sources[latest->second])) {
            latest->second = plan_.sources.size();
            plan_.sources.push_back({std::string(needs.prefix), is_first ? paths_.shared(name) : paths_.fresh(name)});
        }
        SourcePlan& source = plan_.sources[latest->second];
        source.bank = std::min(source.bank, needs.bank);
        source.atlas = std::min(source.atlas, needs.atlas);
        return latest->second;
    }

    void add_asset(animpack_asset asset, SourcePlan& source) {
        switch (const animpack_info info = pack_.describe(asset); info.kind) {
        case ANIMPACK_CLIP: (is_sprite_clip(asset) ? source.clips : source.strings).push_back(asset); break;
        case ANIMPACK_MOTION: source.motions.push_back(asset); break;
        case ANIMPACK_SKELETON:
            plan_.skeleton_sources[asset] = static_cast<std::size_t>(&source - plan_.sources.data());
            source.skeletons.push_back(asset);
            break;
        case ANIMPACK_MOVESET: source.movesets.push_back(asset); break;
        case ANIMPACK_IMAGE:
            plan_.image_stems[asset] = paths_.fresh(info.name);
            if (asset != source.atlas) {
                source.images.push_back(asset);
            }
            break;
        case ANIMPACK_FIGHTER:
        case ANIMPACK_SCENE: break;
        default: throw Failure(ExitStatus::bad_input, "`{}` is of a kind that this animc does not know", info.name);
        }
    }

    [[nodiscard]] bool is_sprite_clip(animpack_asset asset) const {
        return !pack_.get(animpack_get_clip, asset).is_omf;
    }

    const PackFile& pack_;
    Groups groups_;
    std::vector<Needs> needs_;                                 // by asset; a leader's are its whole group's
    std::unordered_map<std::string_view, std::size_t> latest_; // source, by its name
    Paths paths_;
    Plan plan_;
};

} // namespace

Plan make_plan(const PackFile& pack) {
    return Planner(pack).run();
}

std::string_view Source::member(animpack_asset asset) const {
    const std::string_view name = pack.describe(asset).name;
    return name.substr(std::min(own.prefix.size(), name.size()));
}

std::string Source::reference(animpack_asset asset) const {
    const std::string_view name = pack.describe(asset).name;
    const auto holds = [asset](const std::vector<animpack_asset>& assets) {
        return std::ranges::binary_search(assets, asset);
    };
    if (holds(own.motions) || holds(own.movesets)) {
        return std::string(member(asset));
    }
    return own.prefix.empty() && !name.starts_with('/') ? std::string(name) : fmt::format("/{}", name);
}

std::string Source::relative(const std::string& path) const {
    return std::filesystem::path(path)
        .lexically_relative(std::filesystem::path(own.stem).parent_path())
        .generic_string();
}

} // namespace animc::extract
