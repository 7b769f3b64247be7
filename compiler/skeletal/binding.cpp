#include "compiler/skeletal/binding.hpp"

#include "compiler/compile.hpp"
#include "compiler/skeletal/skeleton.hpp"
#include "compiler/skeletal/skeleton_sources.hpp"
#include "formats/common/text.hpp"
#include "runtime/format/hash.hpp"

#include <fmt/format.h>

#include <utility>

namespace animc {
namespace {

/// Of one file, the skeletons that a guess may choose among.
constexpr std::size_t most_tried = 64;

using Bones = std::vector<std::uint32_t>; // of each track

struct Fit {
    const Asset* skeleton = nullptr;
    Bones bones;
    std::size_t bound = 0;
    bool is_tied = false;
};

class Binder {
public:
    Binder(const MotionDraft& draft, Compilation& compilation, Content& motion)
        : draft_(draft), compilation_(compilation), motion_(motion) {}

    Fit choose(const std::optional<std::string>& stated) {
        const std::vector<Asset>& assets = compilation_.unit.assets;
        const std::size_t mark = stated ? stated->rfind('#') : std::string::npos;
        const bool has_member = mark != std::string::npos && stated->find('.', mark) == std::string::npos;
        const std::string source = stated ? stated->substr(0, has_member ? mark : stated->size()) : "";
        if (draft_.own_skeleton && (!stated || (!has_member && source == compilation_.unit.path))) {
            Fit fit{&assets[*draft_.own_skeleton]};
            for (const TrackDraft& track : draft_.tracks) {
                fit.bones.push_back(track.bone.value_or(ANIMPACK_NONE));
            }
            return fit;
        }
        if (stated) {
            return source == no_skeleton ? Fit{} : stated_fit(source, has_member ? stated->substr(mark + 1) : "");
        }
        return draft_.named_skeleton ? named_fit(*draft_.named_skeleton) : obvious_fit();
    }

    /// Of two tracks on one bone the later wins, as in the games.
    void settle(Fit& fit) const {
        const animpack_skeleton skeleton = view_of_skeleton(fit.skeleton->content);
        std::vector<std::string> unbound;
        Span first_unbound;
        Bones drivers(skeleton.bone_count, ANIMPACK_NONE);
        for (std::uint32_t track = 0; track < fit.bones.size(); ++track) {
            const std::uint32_t bone = fit.bones[track];
            if (bone == ANIMPACK_NONE) {
                first_unbound = unbound.empty() ? draft_.tracks[track].at : first_unbound;
                unbound.push_back(spelled(track));
            } else if (const std::uint32_t earlier = std::exchange(drivers[bone], track); earlier != ANIMPACK_NONE) {
                fit.bones[earlier] = ANIMPACK_NONE;
                compilation_.report(Rule::doubly_bound_track, draft_.tracks[track].at,
                                    "{} and {} of `{}` both drive bone `{}` of `{}`; the later wins", spelled(earlier),
                                    spelled(track), draft_.name,
                                    trim(animpack_string(skeleton.strings, skeleton.bones[bone].name)),
                                    fit.skeleton->name);
            }
        }
        if (!unbound.empty()) {
            constexpr std::size_t most_named = 8;
            const std::span named = std::span(unbound).first(std::min(unbound.size(), most_named));
            compilation_.report(Rule::unbound_track, first_unbound, "`{}` has {} with no bone in `{}`: {}{}",
                                draft_.name, counted(unbound.size(), "track"), fit.skeleton->name,
                                fmt::join(named, ", "), unbound.size() > most_named ? ", ..." : "");
        }
    }

private:
    [[nodiscard]] std::string spelled(std::uint32_t index) const {
        const TrackDraft& track = draft_.tracks[index];
        const std::string name =
            trim(track.name).empty() ? fmt::format("track {}", index) : fmt::format("`{}`", trim(track.name));
        return track.bone_id == -1 ? name : fmt::format("{} (id {})", name, track.bone_id);
    }

    void try_on(const Asset& skeleton, Fit& best) const {
        const std::span<const animpack_track> tracks = motion_.rows(tables::tracks);
        const animpack_motion motion{
            .tracks = tracks.data(), .track_count = to_u32(tracks.size()), .strings = motion_.strings()};
        const animpack_skeleton view = view_of_skeleton(skeleton.content);
        Fit fit{&skeleton, Bones(tracks.size())};
        animpack_bind(&motion, &view, fit.bones.data());
        fit.bound = tracks.size() - static_cast<std::size_t>(std::ranges::count(fit.bones, ANIMPACK_NONE));
        if (view.bone_count > 0 && (best.skeleton == nullptr || fit.bound > best.bound)) {
            best = std::move(fit);
        } else if (view.bone_count > 0 && fit.bound == best.bound) {
            best.is_tied = true;
        }
    }

    [[nodiscard]] std::vector<const Asset*> own_skeletons() const {
        std::vector<const Asset*> own;
        for (const std::size_t index : compilation_.skeleton_assets()) {
            own.push_back(&compilation_.unit.assets[index]);
        }
        return own;
    }

    Fit named_fit(const NamedSkeleton& named) {
        Fit fit = named.source == no_skeleton ? Fit{} : stated_fit(named.source, named.name, Match::whole_name);
        for (std::size_t track = 0; track < fit.bones.size(); ++track) {
            const std::uint32_t bone = draft_.tracks[track].bone.value_or(fit.bones[track]);
            fit.bones[track] = bone < fit.skeleton->content.rows(tables::bones).size() ? bone : ANIMPACK_NONE;
        }
        return fit;
    }

    enum class Match : bool { member, whole_name };

    Fit stated_fit(const std::string& source, std::string_view member, Match match = Match::member) {
        const bool is_own = source == compilation_.unit.path;
        SkeletonFinder::Found* found = is_own ? nullptr : &compilation_.skeletons.in(source);
        Fit best;
        for (const Asset* skeleton : is_own ? own_skeletons() : found->skeletons) {
            if (match == Match::whole_name ? skeleton->name == member
                                           : member.empty() || equal_ignoring_case(file_name(skeleton->name), member)) {
                try_on(*skeleton, best);
            }
        }
        if (found != nullptr && !found->path.empty() && !std::exchange(found->is_imported, true)) {
            compilation_.unit.imports.push_back(found->path);
        }
        if (best.skeleton == nullptr && (is_own || !std::exchange(found->is_reported, true))) {
            if (found != nullptr && found->failure) {
                compilation_
                    .report(found->failure->rule, draft_.at, "the skeleton of `{}` cannot be read: {}", draft_.name,
                            found->failure->reason)
                    .help = match == Match::member && format_of(source) == nullptr
                                ? "name the skeleton's source rather than its asset, as FILE or FILE#member"
                                : "";
            } else {
                compilation_.report(Rule::unknown_reference, draft_.at, "`{}` holds no skeleton {}for `{}`", source,
                                    member.empty() ? "" : fmt::format("`{}` ", member), draft_.name);
            }
        }
        return best;
    }

    Fit obvious_fit() {
        // A level of Oni holds the bodies of many characters, and its animations belong to none of them.
        if (compilation_.unit.level) {
            return {};
        }
        if (const std::size_t own_count = compilation_.skeleton_assets().size(); own_count > 0) {
            return own_count <= most_tried ? guess_among(own_skeletons()) : Fit{};
        }
        compilation_.unit.guesses_skeleton = true;
        const std::vector<std::string>& partners = compilation_.skeletons.partners();
        if (partners.size() > most_partners) {
            report_doubt(fmt::format("there are more than {} models to choose from", most_partners));
            return {};
        }
        Fit only;
        for (const std::string& partner : partners) {
            const std::vector<const Asset*>& skeletons = compilation_.skeletons.in(partner).skeletons;
            Fit fit = skeletons.size() <= most_tried ? guess_among(skeletons) : Fit{};
            if (fit.skeleton == nullptr) {
                continue;
            }
            if (only.skeleton != nullptr) {
                report_doubt(fmt::format("both `{}` and `{}` fit", only.skeleton->name, fit.skeleton->name));
                return {};
            }
            only = std::move(fit);
        }
        return only;
    }

    /// Once for each source.
    void report_doubt(std::string_view reason) {
        if (!std::exchange(compilation_.skeletons.has_reported_doubt, true)) {
            compilation_
                .report(Rule::ambiguous_skeleton, draft_.at, "`{}` gets no skeleton, as {}", draft_.name, reason)
                .help = "set `skeleton` in the manifest, or --skeleton, to a model's file or to `none`";
        }
    }

    /// A guess must fit well, and better than any other.
    [[nodiscard]] Fit guess_among(std::span<const Asset* const> skeletons) const {
        Fit best;
        for (const Asset* skeleton : skeletons) {
            try_on(*skeleton, best);
        }
        // Tracks that go by place fit any skeleton, so theirs must have just as many bones.
        const auto has_place_only = [](const TrackDraft& track) { return track.name.empty() && track.bone_id == -1; };
        const bool fits = best.bound > 0 && !best.is_tied &&
                          (std::ranges::all_of(draft_.tracks, has_place_only)
                               ? best.skeleton->content.rows(tables::bones).size() == draft_.tracks.size()
                               : 2 * best.bound >= draft_.tracks.size());
        return fits ? best : Fit{};
    }

    const MotionDraft& draft_;
    Compilation& compilation_;
    Content& motion_;
};

} // namespace

const Asset* bind_tracks(const MotionDraft& draft, const std::optional<std::string>& stated, Compilation& compilation,
                         Content& motion) {
    std::vector<animpack_track> tracks;
    tracks.reserve(draft.tracks.size());
    for (const TrackDraft& track : draft.tracks) {
        tracks.push_back({motion.add_text(track.name), track.bone_id, track.usual_id, ANIMPACK_NONE,
                          flag_if(!track.rotation.values.empty(), ANIMPACK_ROTATES) |
                              flag_if(!track.translation.values.empty(), ANIMPACK_TRANSLATES) |
                              flag_if(!track.scale.values.empty(), ANIMPACK_SCALES)});
    }
    motion.add(tables::tracks, tracks);
    Binder binder(draft, compilation, motion);
    Fit fit = binder.choose(stated);
    if (fit.skeleton == nullptr) {
        return nullptr;
    }
    binder.settle(fit);
    const Content& skeleton = fit.skeleton->content;
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        animpack_track& track = tracks[index];
        track.bone = fit.bones[index];
        if (track.name == 0 && track.bone != ANIMPACK_NONE) {
            track.name = motion.add_text(skeleton.text(skeleton.rows(tables::bones)[track.bone].name));
        }
    }
    std::ranges::copy(tracks, motion.edit(tables::tracks).begin());
    motion.add_row(tables::motion_skeleton, std::bit_cast<pack::AssetId>(pack::hash_name(fit.skeleton->name)));
    return fit.skeleton;
}

} // namespace animc
