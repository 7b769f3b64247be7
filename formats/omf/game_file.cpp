#include "formats/omf/game_file.hpp"

#include "formats/common/byte_reader.hpp"

#include <bitset>
#include <limits>

namespace animc::omf {
namespace {

constexpr std::uint8_t fighter_animations = 70;
constexpr std::uint8_t scene_animations = 50;

std::int16_t signed_10_bits(std::uint32_t bits) {
    return static_cast<std::int16_t>(static_cast<int>((bits & 0x3FFU) ^ 0x200U) - 0x200);
}

class Parser {
public:
    explicit Parser(std::string_view bytes) : bytes_(bytes), in_(bytes, "the header") {}

    GameFile fighter() {
        FighterHeader& header = file_.fighter.emplace();
        file_.id = in_.read<std::uint16_t>();
        // With no magic number, only a small id tells a fighter from text or a drawing with the same extension.
        if (file_.id > std::numeric_limits<std::uint8_t>::max()) {
            throw FormatError(Fault::foreign, {}, "it is not a One Must Fall fighter");
        }
        in_.into(header.input_window, header.endurance, header.jump_limit, header.health, header.speeds, file_.unknown);
        while (Animation* animation = next_animation(fighter_animations)) {
            read_animation(*animation);
            MoveFields& fields = animation->fields;
            in_.describe("a move's fields");
            fields.at = in_.here();
            in_.into(fields.ai_flags, fields.position_conditions, fields.unknown, fields.on_hit, fields.category,
                     fields.block_damage, fields.block_stun, fields.successor, fields.damage, fields.throw_duration,
                     fields.extra_selector, fields.points);
            fields.input = in_.text(21);
            animation->footer = read_footer();
        }
        return finish();
    }

    GameFile scene() {
        Backdrop& backdrop = file_.backdrop.emplace();
        in_.into(file_.id, file_.unknown[0], backdrop.width, backdrop.height);
        // With no magic number, only the size tells a scene from some program's backup file.
        constexpr std::uint16_t largest_side = 2048;
        if (std::max(backdrop.width, backdrop.height) > largest_side) {
            throw FormatError(Fault::foreign, {}, "it is not a One Must Fall scene");
        }
        for (skip_entry_offset(); Animation* animation = next_animation(scene_animations); skip_entry_offset()) {
            MoveFields& fields = animation->fields;
            fields.at = in_.here();
            in_.into(fields.unknown[0], fields.on_hit, fields.on_miss, fields.repeat, fields.probability,
                     fields.damage);
            animation->footer = read_footer();
            read_animation(*animation);
        }
        in_.describe("the background");
        backdrop.pixels = in_.take(std::size_t{backdrop.width} * backdrop.height);
        in_.describe("the palettes");
        backdrop.palettes.resize(in_.read<std::uint8_t>());
        for (Palette& palette : backdrop.palettes) {
            palette.colors = in_.take(std::size_t{256} * 3);
            palette.remaps = in_.take(std::size_t{19} * 256);
        }
        return finish();
    }

private:
    void skip_entry_offset() {
        in_.describe("the list of animations");
        in_.skip(4);
    }

    Animation* next_animation(std::uint8_t limit) {
        in_.describe("the list of animations");
        const Span at = in_.here();
        const auto number = in_.read<std::uint8_t>();
        if (number >= limit) {
            return nullptr;
        }
        if (seen_[number]) {
            throw malformed(at, "animation {} is defined twice", number);
        }
        seen_[number] = true;
        Animation& animation = file_.animations.emplace_back();
        animation.number = number;
        animation.at = at;
        return &animation;
    }

    std::string_view read_footer() {
        in_.describe("a footer string");
        const auto size = in_.read<std::uint16_t>();
        return size == 0 ? bytes_.substr(in_.position(), 0) : in_.text(size);
    }

    std::string_view read_string() {
        in_.describe("an animation string");
        const std::string_view text = in_.text(in_.read<std::uint16_t>() + 1U);
        if (bytes_[in_.position() - 1] != '\0') {
            throw malformed({in_.position() - 1, 0}, "an animation string does not end where its length says");
        }
        return text;
    }

    void read_animation(Animation& animation) {
        in_.describe("an animation");
        in_.into(animation.x, animation.y);
        in_.skip(4);
        const auto point_count = in_.read<std::uint16_t>();
        animation.sprites.resize(in_.read<std::uint8_t>());
        in_.require(point_count, 4);
        animation.hit_points.resize(point_count);
        for (HitPoint& point : animation.hit_points) {
            const Span at = in_.here();
            const auto bits = in_.read<std::uint32_t>();
            point = {signed_10_bits(bits), signed_10_bits(bits >> 16U), static_cast<std::uint8_t>(bits >> 26U), at};
        }
        animation.main = read_string();
        animation.extras.resize(in_.read<std::uint8_t>());
        for (std::string_view& extra : animation.extras) {
            extra = read_string();
        }
        in_.describe("a sprite");
        for (Sprite& sprite : animation.sprites) {
            read_sprite(sprite);
        }
    }

    void read_sprite(Sprite& sprite) {
        sprite.at = in_.here();
        const auto size = in_.read<std::uint16_t>();
        in_.into(sprite.x, sprite.y, sprite.width, sprite.height);
        const auto share = in_.read<std::uint8_t>();
        if (in_.read<std::uint8_t>() == 0) {
            const std::string_view runs = in_.take(size);
            // The credits keep palettes in sprites of no width.
            sprite.runs = sprite.width == 0 || sprite.height == 0 ? std::string_view() : runs;
            shared_[share] = sprite;
        } else if (const std::optional<Sprite>& owner = shared_[share]) {
            sprite = {sprite.x, sprite.y, owner->width, owner->height, owner->runs, owner->at};
        } else if (size != 0) {
            throw malformed(sprite.at, "a sprite borrows the pixels of share {}, which no earlier sprite has", share);
        }
    }

    GameFile finish() {
        in_.describe("the sound table");
        in_.into(file_.sounds);
        // With no magic number, a long remainder is the only sign that a damaged number ended the list too soon.
        const Span at = in_.here();
        const std::string_view rest = in_.take(in_.remaining());
        if (rest.find_first_not_of(std::string_view("\0\x1A\r\n ", 5)) != std::string_view::npos) {
            throw FormatError(file_.animations.empty() ? Fault::foreign : Fault::malformed, at,
                              "{} bytes follow the place where a One Must Fall file would end", rest.size());
        }
        return std::move(file_);
    }

    std::string_view bytes_;
    ByteReader in_;
    GameFile file_;
    std::bitset<fighter_animations> seen_;
    std::array<std::optional<Sprite>, 256> shared_;
};

} // namespace

GameFile parse_af(std::string_view bytes) {
    return Parser(bytes).fighter();
}

GameFile parse_bk(std::string_view bytes) {
    return Parser(bytes).scene();
}

void draw_sprite(const Sprite& sprite, std::span<std::uint8_t> pixels) {
    enum Operation : unsigned { set_x, run, set_y, end };
    std::size_t x = 0;
    std::size_t y = 0;
    for (std::string_view rest = sprite.runs; rest.size() >= 2;) {
        std::uint16_t word = 0;
        std::memcpy(&word, rest.data(), sizeof word);
        rest.remove_prefix(sizeof word);
        const std::size_t value = word >> 2U;
        switch (word & 3U) {
        case set_x: x = value; break;
        case set_y: y = value; break;
        case run:
            if (value > rest.size() || y >= sprite.height || x + value > sprite.width) {
                throw malformed(sprite.at, "a run of pixels leaves its sprite of {} x {}", sprite.width, sprite.height);
            }
            if (!pixels.empty()) {
                std::memcpy(pixels.data() + y * sprite.width + x, rest.data(), value);
            }
            rest.remove_prefix(value);
            x = 0;
            break;
        default: return;
        }
    }
}

} // namespace animc::omf
