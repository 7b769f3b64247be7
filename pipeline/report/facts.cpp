#include "pipeline/report/facts.hpp"

#include "formats/aseprite/sheet.hpp"
#include "formats/oni/enums.hpp"
#include "pipeline/inspect/spelling.hpp"
#include "pipeline/output/terminal.hpp"

#include <animpack.hpp>

namespace animc::report {
namespace {

class Facts {
public:
    explicit Facts(Json& json) : json_(json) {}

    void add(std::string_view label, std::string_view text) {
        if (!text.empty()) {
            json_.value(std::array{std::string(label), printable(text)});
        }
    }

    /// Leaves out a 0.
    template <typename Number> void amount(std::string_view label, Number number, std::string_view unit = "") {
        if (number != 0) {
            add(label, fmt::format("{:.6g}{}", static_cast<double>(number), unit));
        }
    }

private:
    Json& json_;
};

void add_clip(const animpack_clip& clip, Facts& facts) {
    facts.amount("Frames", clip.frame_count);
    if (!clip.is_omf) {
        facts.add("Direction", aseprite::direction_names.at(clip.sprite.direction));
        facts.amount("Passes", clip.sprite.repeat);
        facts.amount("Cooldown", clip.sprite.cooldown_seconds, " s");
        facts.add("User data", runtime::text(clip, clip.sprite.user_data));
        return;
    }
    facts.add("String", omf_string(clip));
    facts.add("Plays on", clip.omf.role == ANIMPACK_OMF_FOOTER ? "The victim, with the victim's sprites" : "");
    facts.add("Semantics", clip.omf.wiki_semantics ? "The wiki's" : "");
    if (const animpack_omf_move* move = clip.omf.move) {
        facts.amount("Block damage", move->block_damage);
        facts.amount("Block stun", move->block_stun, " ticks");
        facts.amount("Points", move->points);
        facts.amount("Probability", move->probability);
    }
}

void add_motion(const animpack_motion& motion, Facts& facts) {
    facts.amount("Duration", motion.duration_seconds, " s");
    facts.amount("Tracks", motion.track_count);
    if (motion.tolerance > 0) {
        facts.add("Compression error",
                  fmt::format("{:.3g} mm, of {:.3g} allowed", motion.error * motion.unit_metres * 1000,
                              motion.tolerance * motion.unit_metres * 1000));
    }
    if (const animpack_move* move = motion.move) {
        facts.add("From state", oni::states.spell(move->from_state));
        facts.add("To state", oni::states.spell(move->to_state));
        facts.add("Variant", oni::variants.spell(move->variant));
        facts.amount("First level", move->first_level);
    }
    if (const animpack_throw* thrown = motion.throw_data) {
        facts.amount("Throw distance", thrown->distance);
        facts.add("Victim plays", oni::move_types.spell(thrown->victim_type));
    }
    if (motion.oni != nullptr) {
        facts.add("Flags", oni::animation_flags.spell(motion.oni->flags));
    }
}

void add_bank(const animpack_omf_header& header, Facts& facts) {
    facts.add("Id", std::to_string(header.id));
    facts.amount("Health", header.health);
    facts.amount("Endurance", header.endurance);
    facts.amount("Forward speed", header.forward_speed);
    facts.amount("Backward speed", header.backward_speed);
    facts.amount("Jump speed", header.jump_speed);
    facts.amount("Fall speed", header.fall_speed);
    facts.amount("Input window", header.input_window);
}

void add_image(const animpack_image& image, Facts& facts) {
    if (image.picture_count == 1) {
        facts.add("Size", fmt::format("{} x {}", image.pictures[0].width, image.pictures[0].height));
    } else {
        facts.amount("Pictures", image.picture_count);
    }
    facts.amount("Palettes", image.palette_count);
}

} // namespace

void write_facts(const PackFile& pack, animpack_asset asset, Json& json) {
    Facts facts(json);
    const auto add_all = [&] {
        switch (pack.describe(asset).kind) {
        case ANIMPACK_CLIP: add_clip(pack.get(animpack_get_clip, asset), facts); break;
        case ANIMPACK_MOTION: add_motion(pack.get(animpack_get_motion, asset), facts); break;
        case ANIMPACK_SKELETON: facts.amount("Bones", pack.get(animpack_get_skeleton, asset).bone_count); break;
        case ANIMPACK_IMAGE: add_image(pack.get(animpack_get_image, asset), facts); break;
        case ANIMPACK_FIGHTER:
        case ANIMPACK_SCENE: add_bank(*pack.get(animpack_get_omf_bank, asset).header, facts); break;
        default: break;
        }
    };
    json.field("facts", [&] { json.array(add_all); });
}

} // namespace animc::report
