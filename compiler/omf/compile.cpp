// Takes each string through the stages, and lowers it and its file into the model.
#include "compiler/omf/compile.hpp"

#include "compiler/omf/images.hpp"
#include "compiler/omf/normalise.hpp"
#include "compiler/omf/resolve.hpp"
#include "compiler/omf/validate.hpp"
#include "formats/common/text.hpp"
#include "formats/omf/string_list.hpp"
#include "runtime/format/tag_name.hpp"

namespace animc::omf {
namespace {

// At the game's default speed.
constexpr std::uint32_t arena_tick_ms = 28;
constexpr std::uint32_t menu_tick_ms = 10;

constexpr auto packed_names = [] {
    std::array<std::uint16_t, tag_table.size()> names{};
    std::ranges::transform(tag_table, names.begin(), [](const TagInfo& tag) {
        return static_cast<std::uint16_t>(pack::tag_name(tag.name) | (tag.takes_value ? ANIMPACK_TAG_HAS_VALUE : 0));
    });
    return names;
}();

void prepare(Script& script, std::string_view text, const Compilation& compilation) {
    script.text = text;
    script.offset = span_in(compilation.data, text).offset;
    lex(text, script.string);
    normalise(script, compilation.settings);
    validate(script, compilation.settings.omf_wiki_semantics);
}

void lower_string(const AnimationString& string, const pack::OmfClip& header, Content& clip) {
    const std::vector<Frame>& frames = string.frames;
    clip.reserve(sizeof header + 9 * frames.size() + sizeof(animpack_tag) * string.tags.size() + 3);
    clip.add_row(tables::omf_clip, header);
    std::ranges::transform(frames, clip.extend(tables::frame_ends, frames.size()).begin(),
                           [end = 0U](const Frame& frame) mutable {
                               return end += static_cast<std::uint32_t>(std::max<int>(frame.ticks, 0));
                           });
    std::ranges::transform(frames, clip.extend(tables::frame_sprites, frames.size()).begin(), &Frame::sprite);
    std::ranges::transform(frames, clip.extend(tables::tag_ends, frames.size()).begin(), &Frame::tag_end);
    std::ranges::transform(string.tags, clip.extend(tables::tags, string.tags.size()).begin(), [](const Tag& tag) {
        return animpack_tag{packed_names[index_of(tag.id)], tag.value};
    });
}

animpack_omf_move lower_fields(const Animation& animation) {
    const MoveFields& from = animation.fields;
    animpack_omf_move move{.start = {animation.x, animation.y},
                           .ai_flags = from.ai_flags,
                           .position_conditions = from.position_conditions,
                           .probability = from.probability,
                           .damage = from.damage,
                           .category = from.category,
                           .block_damage = from.block_damage,
                           .block_stun = from.block_stun,
                           .throw_duration = from.throw_duration,
                           .extra_selector = from.extra_selector,
                           .points = from.points,
                           .repeat = from.repeat,
                           .on_hit = from.on_hit,
                           .on_miss = from.on_miss,
                           .successor = from.successor};
    std::ranges::copy(from.unknown, move.unknown);
    std::ranges::copy(from.input, move.input);
    return move;
}

animpack_omf_header lower_header(const GameFile& file) {
    const FighterHeader fighter = file.fighter.value_or(FighterHeader{});
    const auto speed = [&fighter](std::size_t which) { return static_cast<float>(fighter.speeds[which]) / 256; };
    animpack_omf_header header{file.id,
                               fighter.endurance,
                               fighter.input_window,
                               fighter.health,
                               speed(0),
                               speed(1),
                               speed(2),
                               speed(3),
                               fighter.jump_limit,
                               {},
                               {}};
    std::ranges::copy(file.unknown, header.unknown);
    std::ranges::copy(file.sounds, header.sounds);
    return header;
}

/// A fighter or scene becomes its bank, its images, and then a clip for each string.
class GameFileCompiler {
public:
    GameFileCompiler(const GameFile& file, std::uint32_t tick_ms, Compilation& compilation)
        : file_(file), tick_ms_(tick_ms), compilation_(compilation),
          references_(file), script_{compilation.report, false} {}

    void run(Art art) {
        pack::OmfBank bank{lower_header(file_)};
        file_.fighter ? compilation_.add_member("fighter", ANIMPACK_FIGHTER, {})
                      : compilation_.add_member("scene", ANIMPACK_SCENE, {});
        if (art.background) {
            bank.background = sibling(0, compilation_.asset_count());
            compilation_.add_member("background", ANIMPACK_IMAGE, {}) = std::move(*art.background);
        }
        if (art.sprites) {
            bank.sprites = sibling(0, image_ = compilation_.asset_count());
            compilation_.add_member("sprites", ANIMPACK_IMAGE, {}) = std::move(*art.sprites);
        }
        for (std::size_t index = 0; index < art.places.size(); ++index) {
            bank.animations[file_.animations[index].number] = sibling(0, compilation_.asset_count());
            add_animation(file_.animations[index], art.places[index]);
        }
        compilation_.unit.assets[0].content.add_row(tables::omf_bank, bank);
    }

private:
    void add_animation(const Animation& animation, std::span<const animpack_omf_sprite> sprites) {
        references_.check_fields(animation, compilation_.report);
        main_ = compilation_.asset_count();
        Content& main = *add_clip(animation, ANIMPACK_OMF_MAIN, 0, animation.main);
        main.add_row(tables::omf_move, lower_fields(animation));
        main.add(tables::omf_sprites, sprites);
        const std::span<animpack_hit_point> points = main.extend(tables::hit_points, animation.hit_points.size());
        std::ranges::transform(animation.hit_points, points.begin(), [](const HitPoint& point) {
            return animpack_hit_point{point.x, point.y, point.sprite};
        });
        std::ranges::stable_sort(points, {}, &animpack_hit_point::sprite);
        for (std::size_t extra = 0; extra < animation.extras.size(); ++extra) {
            add_clip(animation, ANIMPACK_OMF_EXTRA, static_cast<std::uint8_t>(extra), animation.extras[extra]);
        }
        add_clip(animation, ANIMPACK_OMF_FOOTER, 0, animation.footer);
    }

    /// Null for an extra or footer without frames, which is left out.
    Content* add_clip(const Animation& animation, animpack_omf_role role, std::uint8_t extra, std::string_view text) {
        const bool is_footer = role == ANIMPACK_OMF_FOOTER;
        std::string member = std::to_string(animation.number);
        member += role == ANIMPACK_OMF_EXTRA ? "/extra-" + std::to_string(extra) : is_footer ? "/footer" : "";
        script_.label = "animation " + member;
        prepare(script_, text, compilation_);
        references_.check_string(script_);
        References::check_sprites(script_, animation, is_footer);
        if (script_.string.frames.empty()) {
            if (role != ANIMPACK_OMF_MAIN) {
                return nullptr;
            }
            script_.report(Rule::omf_no_frames, {0, text.size()}, "the main string has no frames");
        }
        const std::size_t self = compilation_.asset_count();
        const pack::OmfClip header{.role = static_cast<std::uint8_t>(role),
                                   .number = animation.number,
                                   .extra = extra,
                                   .wiki_semantics = compilation_.settings.omf_wiki_semantics,
                                   .tick_ms = tick_ms_,
                                   .main = is_footer ? 0 : sibling(self, main_),
                                   .bank = sibling(self, 0),
                                   .image = is_footer || image_ == 0 ? 0 : sibling(self, image_)};
        Content& clip = compilation_.add_member(member, ANIMPACK_CLIP, animation.at);
        lower_string(script_.string, header, clip);
        return &clip;
    }

    const GameFile& file_;
    std::uint32_t tick_ms_;
    Compilation& compilation_;
    References references_;
    Script script_;
    std::size_t image_ = 0;
    std::size_t main_ = 0;
};

Art draw_art(const GameFile& file, const Settings& settings) {
    Art art;
    Pictures pictures;
    for (const Animation& animation : file.animations) {
        std::ranges::transform(animation.sprites, std::back_inserter(art.places.emplace_back()),
                               [&pictures](const Sprite& sprite) { return pictures.add(sprite); });
    }
    if (settings.images && file.backdrop) {
        lower_backdrop(*file.backdrop, art.background.emplace());
    }
    if (settings.images && !pictures.empty()) {
        pictures.draw(art.sprites.emplace(), settings.makes_pack);
    }
    return art;
}

void add_text_clip(std::string_view name, Span at, std::string_view text, Script& script, Compilation& compilation) {
    prepare(script, text, compilation);
    lower_string(script.string, {.wiki_semantics = compilation.settings.omf_wiki_semantics, .tick_ms = arena_tick_ms},
                 compilation.add_member(name, ANIMPACK_CLIP, at));
}

} // namespace

void add_game_file(const GameFile& file, Art art, std::optional<std::uint32_t> tick_ms, Compilation& compilation) {
    const bool in_arena = file.fighter || lowered(file_name(compilation.stem)).starts_with("arena");
    GameFileCompiler(file, tick_ms.value_or(in_arena ? arena_tick_ms : menu_tick_ms), compilation).run(std::move(art));
}

void add_string(const Reference& name, std::string_view text, Compilation& compilation) {
    Script script{compilation.report, true};
    add_text_clip(name.value, name.at, text, script, compilation);
}

} // namespace animc::omf

namespace animc {

void compile_omf_strings(Compilation& compilation) {
    FormatErrors errors;
    omf::Script script{compilation.report, true};
    for (const auto& [name, text] : omf::parse_string_list(compilation.data, errors)) {
        omf::add_text_clip(name, span_in(compilation.data, name), text, script, compilation);
    }
    static_cast<void>(compilation.report.accept(errors));
}

void compile_omf_fighter(Compilation& compilation) {
    const omf::GameFile file = omf::parse_af(compilation.data);
    omf::add_game_file(file, omf::draw_art(file, compilation.settings), std::nullopt, compilation);
}

void compile_omf_scene(Compilation& compilation) {
    const omf::GameFile file = omf::parse_bk(compilation.data);
    omf::add_game_file(file, omf::draw_art(file, compilation.settings), std::nullopt, compilation);
}

} // namespace animc
