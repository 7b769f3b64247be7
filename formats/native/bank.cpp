// One Must Fall's strings, fighters and scenes.
#include "formats/native/readers.hpp"

namespace animc::native {
namespace {

constexpr int most_animations = 70;
constexpr std::size_t most_extras = 255;
constexpr std::size_t longest_input = 21;

omf::HitPoint hit_point(const Yaml& node) {
    omf::HitPoint to{.at = node.at()};
    integers_into(to.x, to.y, to.sprite)(node);
    return to;
}

Bank::Sprite sprite(const Yaml& node) {
    Bank::Sprite to{.at = node.at()};
    node.fields({{"offset", integers_into(to.x, to.y)},
                 {"picture", [&](const Yaml& value) { to.picture = read_integer<std::uint16_t>(value); }}});
    return to;
}

void read_animation(const Yaml& key, const Yaml& node, std::string_view source, Bank& bank) {
    const auto number = static_cast<std::uint8_t>(key.integer(0, most_animations - 1));
    if (std::ranges::find(bank.file.animations, number, &omf::Animation::number) != bank.file.animations.end()) {
        throw malformed(key.at(), "animation {} is given twice", number);
    }
    omf::Animation& to = bank.file.animations.emplace_back();
    std::vector<Bank::Sprite>& sprites = bank.sprites.emplace_back();
    omf::MoveFields& move = to.fields;
    to.number = number;
    to.at = move.at = key.at();
    to.main = to.footer = source.substr(key.at().offset, 0);
    const auto extras = [&](const Yaml& list) {
        list.each([&](const Yaml& item) { to.extras.push_back(read_string(item, source)); });
        if (to.extras.size() > most_extras) {
            throw malformed(list.at(), "expected at most {} strings", most_extras);
        }
    };
    const auto input = [&](const Yaml& value) {
        move.input = bank.inputs.emplace_back(read_text(value));
        if (move.input.size() > longest_input) {
            throw malformed(value.at(), "expected at most {} characters", longest_input);
        }
    };
    node.fields({{"string", [&](const Yaml& value) { to.main = read_string(value, source); }, required},
                 {"extras", extras},
                 {"footer", [&](const Yaml& value) { to.footer = read_string(value, source); }},
                 {"input", input},
                 {"damage", integer_into(move.damage)},
                 {"category", integer_into(move.category)},
                 {"block_damage", integer_into(move.block_damage)},
                 {"block_stun", integer_into(move.block_stun)},
                 {"on_hit", integer_into(move.on_hit)},
                 {"on_miss", integer_into(move.on_miss)},
                 {"successor", integer_into(move.successor)},
                 {"throw_duration", integer_into(move.throw_duration)},
                 {"extra_selector", integer_into(move.extra_selector)},
                 {"points", integer_into(move.points)},
                 {"ai_flags", integer_into(move.ai_flags)},
                 {"position_conditions", integer_into(move.position_conditions)},
                 {"probability", integer_into(move.probability)},
                 {"repeat", integer_into(move.repeat)},
                 {"unknown", bytes_into(move.unknown)},
                 {"start", integers_into(to.x, to.y)},
                 {"sprites", list_into(sprites, sprite)},
                 {"hit_points", list_into(to.hit_points, hit_point)}});
    to.sprites.resize(sprites.size());
}

std::vector<Yaml::Field> fighter_fields(omf::FighterHeader& to) {
    const auto speeds = [&to](const Yaml& node) {
        std::array<float, 4> values{};
        node.numbers(values);
        std::ranges::transform(values, to.speeds.begin(), [](double speed) {
            return static_cast<std::int32_t>(std::clamp<double>(std::round(speed * 256), INT32_MIN, INT32_MAX));
        });
    };
    return {{"health", integer_into(to.health)},
            {"endurance", integer_into(to.endurance)},
            {"input_window", integer_into(to.input_window)},
            {"jump_limit", integer_into(to.jump_limit)},
            {"speeds", speeds}};
}

} // namespace

std::string_view read_string(const Yaml& node, std::string_view source) {
    // Findings point into the string, so it has to stand in the source as it is.
    std::string text = node.is_null() ? "" : node.text();
    std::string_view rest = source.substr(std::min(node.at().offset, source.size()));
    if (node.is_scalar() && (rest.starts_with('"') || rest.starts_with('\''))) {
        rest.remove_prefix(1);
    } else if (node.is_scalar() && (rest.starts_with('|') || rest.starts_with('>'))) {
        rest.remove_prefix(std::min(rest.find_first_not_of("\r\n ", rest.find('\n')), rest.size()));
        text = std::string(trim(text));
    }
    if (!rest.starts_with(text)) {
        throw malformed(node.at(), "write the string on one line, and without escapes");
    }
    return rest.substr(0, text.size());
}

void read_bank(const Yaml& node, std::string_view source, bool is_fighter, Bank& bank) {
    const auto animations = [&](const Yaml& map) {
        map.each_named([&](const Yaml& key, const Yaml& value) { read_animation(key, value, source, bank); });
    };
    std::vector<Yaml::Field> fields =
        is_fighter ? fighter_fields(bank.file.fighter.emplace()) : std::vector<Yaml::Field>();
    fields.insert(fields.end(), {{"id", integer_into(bank.file.id)},
                                 {"tick_ms", [&](const Yaml& value) { bank.tick_ms = value.integer(1, most_16_bits); }},
                                 {"sounds", bytes_into(bank.file.sounds)},
                                 {"unknown", bytes_into(bank.file.unknown)},
                                 {"animations", animations}});
    node.fields(fields);
}

} // namespace animc::native
