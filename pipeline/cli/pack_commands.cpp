// The commands that read a pack.
#include "compiler/model/diagnostic.hpp"
#include "formats/oni/enums.hpp"
#include "pipeline/cli/command.hpp"
#include "pipeline/inspect/dump.hpp"
#include "pipeline/output/terminal.hpp"

namespace animc {
namespace {

template <typename Write> ExitStatus print_object(Write write) {
    Json json;
    json.object([&] { write(json); });
    print(json.take());
    return ExitStatus::success;
}

/// Writes the assets that the operands after the pack pick, or all.
template <typename Write> ExitStatus print_assets(const PackFile& pack, const Arguments& arguments, Write write) {
    const std::vector<animpack_asset> assets = pack.select(std::span(arguments.operands).subspan(1));
    return print_object([&](Json& json) {
        json.objects_field("assets", assets, [&](animpack_asset asset) {
            const animpack_info info = pack.describe(asset);
            json.field("name", info.name).field("kind", kind_name(info.kind));
            write(asset, info, json);
            print_if_long(json);
        });
    });
}

ExitStatus run_list(const Arguments& arguments) {
    constexpr std::array<std::string_view, 2> formats{"text", "json"};
    const PackFile pack(arguments.operands[0]);
    if (arguments.choice("format", formats) == 1) {
        return print_assets(pack, arguments, [](animpack_asset, const animpack_info& info, Json& json) {
            json.field("size", info.size);
        });
    }
    std::string text;
    for (const animpack_asset asset : pack.select(std::span(arguments.operands).subspan(1))) {
        const animpack_info info = pack.describe(asset);
        text += fmt::format("{:<8} {:>9}  {}\n", kind_name(info.kind), human_size(info.size), printable(info.name));
    }
    print(text);
    return ExitStatus::success;
}

ExitStatus run_dump(const Arguments& arguments) {
    const PackFile pack(arguments.operands[0]);
    return print_assets(pack, arguments, [&pack](animpack_asset asset, const animpack_info& info, Json& json) {
        switch (info.kind) {
        case ANIMPACK_CLIP: dump_clip(pack, asset, json); break;
        case ANIMPACK_MOTION: dump_motion(pack, asset, json); break;
        case ANIMPACK_SKELETON: dump_skeleton(pack, asset, json); break;
        case ANIMPACK_MOVESET: dump_moveset(pack, asset, json); break;
        case ANIMPACK_IMAGE: dump_image(pack, asset, json); break;
        case ANIMPACK_FIGHTER:
        case ANIMPACK_SCENE: dump_bank(pack, asset, json); break;
        default: break;
        }
    });
}

ExitStatus run_sample(const Arguments& arguments) {
    const std::optional<double> seconds = arguments.number<double>("time");
    const std::optional<std::uint64_t> ticks = arguments.number<std::uint64_t>("ticks");
    if (seconds.has_value() == ticks.has_value()) {
        throw usage_error("give either --time or --ticks");
    }
    const PackFile pack(arguments.operands[0]);
    const std::string& name = arguments.operands[1];
    const animpack_asset asset = pack.find(name);
    if (const std::uint32_t kind = pack.describe(asset).kind; kind != ANIMPACK_CLIP && kind != ANIMPACK_MOTION) {
        throw usage_error("`{}` is of the kind {}, and only clips and motions play", name, kind_name(kind));
    }
    const animpack_timeline timeline = pack.get(animpack_get_timeline, asset);
    if (ticks && (timeline.kind != ANIMPACK_CLIP || !timeline.as.clip.is_omf)) {
        throw usage_error("--ticks steps One Must Fall clips; use --time for `{}`", name);
    }
    return print_object([&](Json& json) {
        ticks ? dump_omf_steps(timeline.as.clip, *ticks, json) : dump_moment(timeline, *seconds, json);
    });
}

std::uint16_t named(const oni::Enumeration& enumeration, std::string_view option, const std::string& text) {
    try {
        if (const std::uint32_t value = enumeration.parse(text); value <= UINT16_MAX) {
            return static_cast<std::uint16_t>(value);
        }
    } catch (const FormatError& error) {
        throw usage_error("--{}: {}", option, error.what());
    }
    throw usage_error("--{}: `{}` does not fit in 16 bits", option, text);
}

ExitStatus run_throw(const Arguments& arguments) {
    const auto stance = [&](std::string_view state, std::string_view variant) {
        return animpack_stance{named(oni::states, state, arguments.text(state).value_or("Standing")),
                               named(oni::variants, variant, arguments.text(variant).value_or(""))};
    };
    const animpack_throw_query query{named(oni::move_types, "type", arguments.required("type")),
                                     stance("state", "variant"), stance("victim-state", "victim-variant"),
                                     arguments.number<std::uint16_t>("level").value_or(ANIMPACK_ANY_LEVEL), 0};
    const std::optional<float> distance = arguments.number<float>("distance");
    if (!distance) {
        throw usage_error("--distance is required");
    }
    const PackFile pack(arguments.operands[0]);
    const animpack_asset asset = pack.find(arguments.operands[1]);
    if (pack.describe(asset).kind != ANIMPACK_MOVESET) {
        throw usage_error("`{}` is not a moveset", arguments.operands[1]);
    }
    const animpack_moveset moveset = pack.get(animpack_get_moveset, asset);
    return print_object([&](Json& json) {
        if (animpack_throw_band band; animpack_find_throw(&moveset, &query, *distance, &band)) {
            json.field("throw", pack.name_of(band.entry->motion)).field("victim", pack.name_of(band.victim_motion));
            json.field("owner", pack.name_of(band.entry->owner)).field("band", std::array{band.from, band.to});
        } else {
            json.field("throw", nullptr).field("victim", nullptr).field("owner", nullptr).field("band", nullptr);
        }
    });
}

ExitStatus run_verify(const Arguments& arguments) {
    const PackFile pack(arguments.operands[0]);
    pack.check(animpack_verify(pack.handle()));
    print(fmt::format("{}: intact, with {}\n", printable(arguments.operands[0]), counted(pack.asset_count(), "asset")));
    return ExitStatus::success;
}

} // namespace

Command list_command() {
    return {"list",
            "PACK [PATTERN...]",
            "List a pack's assets, with their kinds and decoded sizes",
            "animc list game.animpack",
            1,
            Command::any_number,
            {{"format", "text|json", "The form of the list (default: text)"}},
            run_list};
}

Command dump_command() {
    return {"dump",
            "PACK [PATTERN...]",
            "Print assets as JSON",
            "animc dump game.animpack hero/jab",
            1,
            Command::any_number,
            {},
            run_dump};
}

Command sample_command() {
    return {"sample",
            "PACK ASSET (--time SECONDS | --ticks N)",
            "Play a clip or motion as an engine would",
            "animc sample game.animpack ped/walk --time 0.25",
            2,
            2,
            {{"time", "SECONDS", "Print the combat state, and a motion's pose, at this time"},
             {"ticks", "N", "Print the first N steps of a One Must Fall clip"}},
            run_sample};
}

Command throw_command() {
    return {"throw",
            "PACK MOVESET --type TYPE --distance DISTANCE",
            "Say which throw a moveset plays",
            "animc throw game.animpack TRACbrawler --type ThrowForwardPunch --distance 10",
            2,
            2,
            {{"type", "TYPE", "The kind of throw, such as ThrowForwardPunch"},
             {"distance", "DISTANCE", "From the thrower to the victim"},
             {"state", "STATE", "The thrower's state (default: Standing)"},
             {"variant", "NAMES", "The thrower's variants, parted by spaces; Combat is implied"},
             {"victim-state", "STATE", "The victim's state (default: Standing)"},
             {"victim-variant", "NAMES", "The victim's variants"},
             {"level", "N", "The game's level (default: every animation is available)"}},
            run_throw};
}

Command verify_command() {
    return {"verify", "PACK", "Check every byte of a pack", "animc verify game.animpack", 1, 1, {}, run_verify};
}

} // namespace animc
