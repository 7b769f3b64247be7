#include "compiler/native/motions.hpp"

#include "compiler/gltf/keys.hpp"
#include "compiler/gltf/rig.hpp"
#include "compiler/native/combat.hpp"
#include "compiler/oni/motion.hpp"
#include "formats/common/encoding.hpp"
#include "formats/common/text.hpp"

#include <memory>
#include <set>

namespace animc::native {
namespace {

/// The glTF file that a document takes keys from.
class KeyFile {
public:
    KeyFile(const File& file, Compilation& compilation)
        : report_(compilation.reporter_for(file)), text_(file.bytes.starts_with("glTF") ? "" : file.bytes),
          document_(gltf::parse(text_.text().empty() ? file.bytes : text_.text())),
          accessors_(document_, file.bytes.size(), gltf::buffer_files(compilation, report_)) {
        for (const gltf::Animation& animation : document_.animations) {
            animations_.emplace(animation.name, &animation);
        }
        for (const gltf::Node& node : document_.nodes) {
            nodes_.insert(node.name);
        }
    }

    void fill(const Motion& motion, const Reporter& report, MotionDraft& draft) {
        const Name& name = *motion.animation;
        const auto animation = animations_.find(name.value);
        if (animation == animations_.end()) {
            report(Rule::unknown_reference, name.at, "`{}` has no animation `{}`", file_name(report_.file()),
                   name.value);
            return;
        }
        std::map<std::string_view, TrackDraft*> tracks;
        for (std::size_t index = 0; index < motion.tracks.size(); ++index) {
            const Track& track = motion.tracks[index];
            const Name& node = track.node ? *track.node : track.name;
            const auto known = nodes_.find(node.value);
            if (known == nodes_.end()) {
                report(Rule::unknown_reference, node.at, "`{}` has no node `{}`", file_name(report_.file()),
                       node.value);
            } else if (!track.keys.empty() || !tracks.emplace(*known, &draft.tracks[index]).second) {
                report(Rule::malformed, node.at, "with `animation`, each track needs a node of its own, and no `keys`");
            }
        }
        std::size_t ignored = 0;
        const std::optional<bool> is_read = parse(report_, [&](FormatErrors&) {
            for (const gltf::AnimationChannel& channel : animation->second->channels) {
                const auto track = gltf::moves_node(channel)
                                       ? tracks.find(gltf::item(document_.nodes, channel.node, "node", channel.at).name)
                                       : tracks.end();
                if (track == tracks.end()) {
                    ++ignored;
                } else {
                    gltf::read_channel(document_, *animation->second, channel, accessors_, report_, *track->second);
                }
            }
            return true;
        });
        if (!is_read) {
            throw gltf::Reported();
        }
        if (ignored > 0) {
            report(Rule::ignored_channel, name.at, "`{}` has {} for none of these tracks, now left out", name.value,
                   counted(ignored, "channel"));
        }
    }

private:
    Reporter report_;
    DecodedText text_;
    gltf::Document document_;
    gltf::AccessorReader accessors_;
    std::map<std::string_view, const gltf::Animation*> animations_;
    std::set<std::string_view> nodes_;
};

template <typename Value> void add_key(const Key& key, const std::optional<Value>& value, Channel<Value>& channel) {
    if (value) {
        channel.times.push_back(key.time.value);
        channel.values.push_back(*value);
    }
}

TrackDraft draft_of(const Track& track, Span motion_at) {
    TrackDraft draft{.name = track.name.value, .bone_id = track.bone_id, .usual_id = track.usual_id};
    draft.at = track.keys.empty() ? motion_at : track.keys[0].time.at;
    if (track.bone) {
        draft.bone = static_cast<std::uint32_t>(*track.bone);
    }
    for (const Key& key : track.keys) {
        add_key(key, key.rotation, draft.rotation);
        add_key(key, key.translation, draft.translation);
        add_key(key, key.scale, draft.scale);
    }
    return draft;
}

MotionDraft draft_of(const Motion& motion, const Compilation& compilation) {
    const Name& name = motion.combat.motion;
    MotionDraft draft{.name = name.value, .seconds = motion.duration, .at = name.at};
    draft.ticks_per_second = motion.tick_rate.value_or(draft.ticks_per_second);
    draft.conventions.unit_metres = motion.unit_metres.value_or(1);
    draft.conventions.tolerance_metres = motion.tolerance_metres;
    if (const std::optional<RootMotion>& root = motion.root_motion) {
        draft.conventions.root_track = root->track.value;
        draft.conventions.up = root->is_z_up ? UpAxis::z : UpAxis::y;
        if (root->track.value >= std::ssize(motion.tracks)) {
            compilation.report(Rule::unknown_reference, root->track.at, "`{}` has no track {}", name.value,
                               root->track.value);
        }
    }
    if (const std::optional<SkeletonChoice>& skeleton = motion.skeleton; skeleton && !skeleton->source.empty()) {
        draft.named_skeleton = {resolve_path(compilation.unit.path, skeleton->source), skeleton->name};
    } else if (skeleton) {
        draft.named_skeleton = {skeleton->name == no_skeleton ? std::string(no_skeleton) : compilation.unit.path,
                                compilation.prefix + skeleton->name};
    }
    for (const Track& track : motion.tracks) {
        draft.tracks.push_back(draft_of(track, name.at));
    }
    return draft;
}

void add_one(const Motion& motion, KeyFile* keys, Compilation& compilation) {
    MotionDraft draft = draft_of(motion, compilation);
    if (motion.animation && keys == nullptr) {
        compilation.report(Rule::malformed, motion.animation->at, "`animation` needs a `gltf` at the top of the file");
    } else if (motion.animation) {
        keys->fill(motion, compilation.report, draft);
    }
    if (const std::optional<ThrowPlaces> places = throw_places(motion.combat, compilation.asset_count())) {
        compilation.unit.throws.push_back(*places);
    }
    const auto [content, skeleton] = add_motion(draft, compilation);
    if (motion.flags) {
        content.edit(tables::motion)[0].flags = *motion.flags;
    }
    add_combat(motion.combat, compilation.settings, compilation.report, skeleton, content);
    add_windows(motion, compilation.report, content);
    if (motion.oni) {
        oni::add_fields(*motion.oni, content);
    }
}

std::unique_ptr<KeyFile> open_keys(const Name& path, Compilation& compilation) {
    const std::optional<File> file = compilation.require_file(compilation.report, path.at, {&path.value, 1});
    if (!file) {
        return nullptr;
    }
    compilation.unit.parts.push_back(file->path);
    try {
        return std::make_unique<KeyFile>(*file, compilation);
    } catch (const FormatError& error) {
        static_cast<void>(compilation.reporter_for(*file).accept({error}));
        return nullptr;
    }
}

} // namespace

void add_motions(const Document& document, Compilation& compilation) {
    const std::unique_ptr<KeyFile> keys = document.gltf ? open_keys(*document.gltf, compilation) : nullptr;
    if (document.gltf && !keys) {
        return;
    }
    try {
        for (const Motion& motion : document.motions) {
            add_one(motion, keys.get(), compilation);
        }
    } catch (const gltf::Reported&) {
        return;
    }
}

} // namespace animc::native
